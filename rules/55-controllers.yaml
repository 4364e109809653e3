# Jobs, CronJobs, autoscalers, disruption budgets, load balancers and readiness gates.
rules:
  - id: job-deadline-exceeded
    title: The Job ran past its activeDeadlineSeconds
    severity: error
    role: symptom
    match:
      in: [event, status]
      regex: '(?i)job was active longer than specified deadline'
    replaces: [job-failed]
    explanation: >-
      The Job's pods were stopped when its time ran out. The clock also runs while they wait to be scheduled or to pull
      an image.
    remedy: >-
      If its pods ran, raise the deadline or speed the work up. If they never started, mend that: the deadline counts
      waiting too.
    examples:
      fires:
        - 'DeadlineExceeded: Job was active longer than specified deadline'
      quiet:
        - 'rpc error: code = DeadlineExceeded desc = context deadline exceeded'

  - id: pod-deadline-exceeded
    title: The pod ran past its activeDeadlineSeconds
    severity: error
    match:
      in: [event, status]
      regex: '(?i)active on the node longer than the specified deadline'
    explains:
      - {rules: [container-lost], via: object}
    explanation: The kubelet stopped the pod when the time allowed in its spec ran out.
    remedy: Raise `activeDeadlineSeconds`, or find in the log why the work took so long.
    examples:
      fires:
        - 'DeadlineExceeded: Pod was active on the node longer than the specified deadline'
      quiet:
        - 'rpc error: code = DeadlineExceeded desc = context deadline exceeded'

  - id: cronjob-schedule-invalid
    title: >-
      The CronJob's schedule or time zone is not valid, so it never runs
    severity: error
    on_healthy: true
    match:
      in: [event]
      regex: '(?i)unparse?able schedule|InvalidSchedule: |UnknownTimeZone'
    explanation: >-
      The controller cannot parse the schedule, or finds no date that meets it, such as 31 April.
    remedy: "Correct the schedule with `kubectl edit cronjob {{ name }} -n {{ namespace }}`."
    examples:
      fires:
        - 'InvalidSchedule: invalid schedule: 0 6 31 4 *'
        - 'UnparseableSchedule: unparseable schedule: "61 * * * *"'
      quiet:
        - 'Created job report-100'

  - id: cronjob-missed-starts
    title: The CronJob is missing its scheduled start times
    severity: warning
    on_healthy: true
    match:
      in: [event]
      regex: '(?i)too many missed start times?|missed scheduled time to start a job'
    explanation: >-
      Runs were not started within startingDeadlineSeconds, or over a hundred were missed while it was suspended or the
      controller was down. Old controllers then stop scheduling it.
    remedy: "Set a suitable startingDeadlineSeconds with `kubectl edit cronjob {{ name }} -n {{ namespace }}`."
    examples:
      fires:
        - 'TooManyMissedTimes: too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew'
        - 'MissSchedule: Missed scheduled time to start a job: Mon, 01 Jan 2024 00:00:00 +0000'
      quiet:
        - 'Created job report-100'

  - id: cronjob-blocked-by-previous
    title: The CronJob skips runs because an earlier Job is still active
    severity: warning
    on_healthy: true
    match:
      in: [event]
      regex: '(?i)prior execution is running and concurrency policy is Forbid'
      min_count: 3
    explanation: With concurrencyPolicy Forbid, one slow or stuck Job holds back every later run.
    remedy: "Find it with `kubectl get jobs -n {{ namespace }}`, and bound future runs with activeDeadlineSeconds."
    examples:
      fires:
        - line: 'JobAlreadyActive: Not starting job because prior execution is running and concurrency policy is Forbid'
          times: 3
      quiet:
        - 'Saw completed job: report-100'

  - id: hpa-request-missing
    title: "The autoscaler cannot compute utilization: a container has no {{ resource }} request"
    severity: warning
    match:
      in: [event, status]
      regex: '(?i)missing request for (?P<resource>[\w.-]*\w)'
    replaces: [hpa-metrics-unavailable]
    explanation: >-
      Utilization is a share of the request, so every container in the target's pods needs one, sidecars included.
    remedy: Add the request to each container, for example with `kubectl set resources`.
    examples:
      fires:
        - 'FailedGetResourceMetric: failed to get cpu utilization: missing request for cpu in container proxy of Pod web-1'
      quiet:
        - 'TooFewReplicas: the desired replica count is less than the minimum replica count'

  - id: hpa-target-missing
    title: >-
      The autoscaler cannot find or read the workload it should scale{% if error %}: {{ error }}{% endif %}
    severity: warning
    match:
      in: [event, status]
      regex: '(?i)FailedGetScale'
    replaces: [api-kind-missing]
    explanation: >-
      Its scaleTargetRef names an object, kind or API version that does not exist or has no scale subresource.
    remedy: >-
      Correct the apiVersion, kind and name in scaleTargetRef, or delete the autoscaler if its workload is gone.
    examples:
      fires:
        - 'FailedGetScale: deployments/scale.apps "web" not found'
      quiet:
        - "SucceededGetScale: the HPA controller was able to get the target's current scale"

  - id: hpa-selectors-overlap
    title: Several autoscalers control the same pods, so none of them scales
    severity: warning
    match:
      in: [event, status]
      regex: '(?i)are controlled by multiple HPAs'
    explanation: Two autoscalers have the same target, or the selector of one target also matches the pods of another.
    remedy: Delete one of the autoscalers that the message lists, or give the workloads selectors that do not overlap.
    examples:
      fires:
        - 'AmbiguousSelector: pods by selector app=web are controlled by multiple HPAs: [team/web team/web-queue]'
      quiet:
        - 'SuccessfulRescale: New size: 3'

  - id: hpa-metrics-unavailable
    title: >-
      The autoscaler gets no metrics from the metrics API{% if error %}: {{ error }}{% endif %}
    severity: warning
    needs: aggregated-api
    shared: cluster
    match:
      in: [event, status]
      regex: '(?i)unable to fetch metrics from (?:resource|custom|external) metrics API'
    explanation: The metrics API is not installed or not answering, so the replica count stays where it is.
    remedy: Check `kubectl get apiservices | grep metrics` and the pods behind it.
    examples:
      fires:
        - 'unable to fetch metrics from resource metrics API: the server could not find the requested resource (get pods.metrics.k8s.io)'
      quiet:
        - 'ScalingDisabled: scaling is disabled since the replica count of the target is zero'

  - id: hpa-no-metrics
    title: The autoscaler has no metrics for its pods
    severity: warning
    role: symptom
    match:
      in: [event, status]
      regex: '(?i)FailedGet(?:ContainerResource|Resource|Pods|Object|External)Metric: .*(?:no metrics returned|did not receive metrics)'
    explanation: The metrics API answered with nothing usable. The pods are unready or new, or are not being scraped.
    remedy: "Check `kubectl top pods -n {{ namespace }}`."
    examples:
      fires:
        - 'FailedGetResourceMetric: unable to get metrics for resource cpu: no metrics returned from resource metrics API'
      quiet:
        - 'ValidMetricFound: the HPA was able to successfully calculate a replica count'

  - id: hpa-at-maximum
    title: "The autoscaler wants more replicas than its maxReplicas allows"
    severity: warning
    kinds: [HorizontalPodAutoscaler]
    match:
      in: [condition]
      regex: '^ScalingLimited=True TooManyReplicas'
    explanation: The load is above the target with every replica that the autoscaler may run.
    remedy: Raise maxReplicas, or the pods' requests if they are too low for what each pod does.
    examples:
      fires:
        - 'ScalingLimited=True TooManyReplicas: more are wanted'
      quiet:
        - 'ScalingLimited=True TooFewReplicas: fewer are wanted'

  - id: disruption-budgets-overlap
    title: A pod cannot be evicted because several PodDisruptionBudgets cover it
    severity: warning
    match:
      in: [log, event, status]
      regex: '(?i)more than one PodDisruptionBudget'
    explanation: The eviction API refuses any pod that matches two budgets, so a drain never finishes.
    remedy: Compare the selectors in `kubectl get pdb -A -o wide`, and leave one budget for each pod.
    examples:
      fires:
        - 'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.'
      quiet:
        - 'No matching pods found'

  - id: disruption-budget-blocks-drain
    title: A PodDisruptionBudget blocks the eviction of a pod
    severity: warning
    match:
      in: [log, event, status]
      regex: '(?i)would violate the pod''s disruption budget'
    explains:
      - {rules: [machine-drain-failed], via: cluster}
    explanation: >-
      The budget allows no disruption now, because it demands every replica or because others are unready. The drain
      retries without end.
    remedy: Find the one that allows 0 in `kubectl get pdb -A`, then add a replica, repair the unready pods or relax it.
    examples:
      fires:
        - 'error when evicting pods/"web-1" -n "team" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
      quiet:
        - 'evicting pod team/web-1'

  - id: load-balancer-failed
    title: >-
      The cloud provider fails to set up the load balancer{% if error %}: {{ error }}{% endif %}
    severity: error
    match:
      in: [event, status, log.container]
      regex: '(?i)SyncLoadBalancerFailed|error syncing load balancer|CreatingLoadBalancerFailed|FailedDeployModel|FailedBuildModel|UpdateLoadBalancerFailed|failed to ensure load balancer'
    explanation: >-
      The cloud controller got an error. Untagged subnets, missing permissions, a quota or a wrong annotation are the
      usual reasons.
    remedy: >-
      Act on the provider's error in the message, which often names a quota, a subnet or a permission.
    examples:
      fires:
        - 'SyncLoadBalancerFailed: Error syncing load balancer: failed to ensure load balancer: TooManyLoadBalancers'
        - 'UpdateLoadBalancerFailed: Error updating load balancer with new hosts: quota exceeded'
        - 'error processing service team/web (will retry): failed to ensure load balancer: quota exceeded'
      quiet:
        - 'EnsuredLoadBalancer: Ensured load balancer'

  - id: load-balancer-no-subnets
    title: No subnet is tagged for the load balancer
    severity: error
    match:
      in: [event, status, log.container]
      regex: '(?i)could not find any suitable subnets|unable to (?:resolve|discover) at least one subnet|subnets count less than minimal required count'
    replaces: [load-balancer-failed]
    explanation: AWS controllers choose subnets by their tags. An application load balancer needs them in two zones.
    remedy: >-
      Tag public subnets `kubernetes.io/role/elb=1` and private ones `kubernetes.io/role/internal-elb=1`, or name the
      subnets in an annotation.
    examples:
      fires:
        - 'SyncLoadBalancerFailed: failed to ensure load balancer: could not find any suitable subnets for creating the ELB'
        - 'FailedBuildModel: Failed build model due to couldn''t auto-discover subnets: unable to resolve at least one subnet'
        - 'subnets count less than minimal required count: 1 < 2'
      quiet:
        - 'EnsuredLoadBalancer: Ensured load balancer'

  - id: load-balancer-pool-empty
    title: No address is available for the LoadBalancer Service
    severity: error
    match:
      in: [event, status, log.container]
      regex: '(?i)failed to allocate IP for .*no available IPs|no available IPs.*IP allocation failed|ran out of allocatable IPs|no enabled CiliumLoadBalancerIPPools'
    explanation: The load balancer's address pools are used up, or none applies to this Service.
    remedy: >-
      Add addresses to a pool that selects this Service: an IPAddressPool for MetalLB, or a CiliumLoadBalancerIPPool.
    examples:
      fires:
        - 'AllocationFailed: Failed to allocate IP for "team/web": no available IPs'
        - '{"error":"no available IPs","level":"error","msg":"IP allocation failed"}'
        - 'All enabled CiliumLoadBalancerIPPools that match this service ran out of allocatable IPs'
        - 'There are no enabled CiliumLoadBalancerIPPools that match this service'
      quiet:
        - 'Assigned IP ["192.0.2.40"]'

  - id: ingress-backend-empty
    title: "The ingress controller finds no ready endpoint for Service {{ service }}"
    severity: warning
    role: symptom
    match:
      in: [log.container]
      regex: '(?i)service \\*"(?P<service>[\w./-]+)\\*" does not have any active Endpoint'
    explanation: The Service's pods are unready, or its selector or port matches none, so requests get a 503.
    remedy: Compare its selector with the pods' labels, and check `kubectl get endpointslices -A`.
    examples:
      fires:
        - 'Service "team/web" does not have any active Endpoint.'
      quiet:
        - 'Backend successfully reloaded.'

  - id: autoscaler-at-maximum
    title: "The cluster autoscaler cannot add a node: its node groups are at their maximum"
    severity: warning
    role: suspect
    match:
      in: [event]
      regex: '(?i)max node group size reached|max cluster [\w./, -]{1,80} limit reached|max total nodes in cluster reached'
    replaces: [autoscaler-cannot-help]
    explanation: A new node might fit the pod, but the group may not grow.
    remedy: Raise the group's maximum; see `kubectl get configmap cluster-autoscaler-status -n kube-system -o yaml`.
    examples:
      fires:
        - "pod didn't trigger scale-up: 1 max node group size reached"
        - 'pod didn''t trigger scale-up: 2 max cluster cpu, memory limit reached'
        - 'MaxNodesTotalReached: Max total nodes in cluster reached: 20'
      quiet:
        - 'pod triggered scale-up: [{pool 2->3 (max: 5)}]'

  - id: autoscaler-cannot-help
    title: >-
      The cluster autoscaler cannot add a node that fits the pod{% if error %}: {{ error }}{% endif %}
    severity: warning
    role: suspect
    match:
      in: [event]
      regex: '(?i)didn''t trigger scale-up|FailedScaleUp'
    explanation: >-
      No node group would satisfy the pod, or the provider failed to create the machine. The scheduler's message says
      what the pod needs.
    remedy: >-
      The message gives the reason for each node group. Change the pod to fit one, or add a group that fits it.
    examples:
      fires:
        - "NotTriggerScaleUp: pod didn't trigger scale-up: 2 Insufficient memory"
        - 'FailedScaleUp: Node scale up failed: out of resources'
      quiet:
        - 'pod triggered scale-up: [{pool 2->3 (max: 5)}]'

  - id: gate-not-ready
    title: "The pod waits for readiness gate {{ gate or 'conditions' }}"
    severity: error
    kinds: [Pod]
    match:
      in: [condition]
      regex: '(?i)^Ready=False ReadinessGatesNotReady(?:.*?readiness gate \\*"(?P<gate>[^"\\]+))?'
    explanation: >-
      Its containers are ready, but a condition that another controller must set is absent or false. Load balancer
      controllers use these for target health.
    remedy: >-
      Check the controller that sets this condition, often a load balancer's, and its health check of the pod.
    examples:
      fires:
        - 'Ready=False ReadinessGatesNotReady: corresponding condition of pod readiness gate "example.com/registered" does not exist.'
      quiet:
        - 'Ready=False ContainersNotReady: containers with unready status: [app]'
