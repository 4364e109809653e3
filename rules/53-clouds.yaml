# AWS, Google Cloud and Azure: quotas, capacity, subnets, load balancers and failures to add nodes.
rules:
  - id: aws-cni-permission-denied
    title: "The VPC CNI's IAM role does not allow {{ action }}"
    severity: error
    match:
      in: [event, log.container]
      regex: '(?i)Unauthorized operation: failed to call (?P<action>[\w:]+) due to missing permissions'
    replaces: [aws-ipamd-down]
    explains:
      - {rules: [cni-addresses-exhausted, cni-agent-down, cni-config-missing], via: node}
    explanation: The plugin gives pods their addresses through the EC2 API, so without this right the node gets none.
    remedy: Attach AmazonEKS_CNI_Policy to the role of the aws-node ServiceAccount, or to the node's role.
    examples:
      fires:
        - 'MissingIAMPermissions: Unauthorized operation: failed to call ec2:CreateNetworkInterface due to missing permissions.'
      quiet:
        - 'Successfully assigned an IP address'

  - id: aws-metadata-unreachable
    title: The pod cannot get its region or VPC from EC2's instance metadata
    severity: error
    match:
      in: [log.container, status]
      regex: '(?i)failed to fetch VPC ID from instance metadata|failed to introspect (?:vpcID|region) from EC2Metadata'
    replaces: [connect-*, cloud-credentials-missing]
    explanation: A hop limit of 1 keeps pods from the metadata service, and Fargate has none.
    remedy: Set the chart values region and vpcId, or raise the nodes' metadata hop limit to 2.
    examples:
      fires:
        - 'unable to initialize AWS cloud: failed to get VPC ID: failed to fetch VPC ID from instance metadata: context deadline exceeded'
        - 'failed to introspect vpcID from EC2Metadata or Node name, specify --aws-vpc-id instead'
      quiet:
        - 'Retrieved instance data from ec2 metadata'

  - id: aws-security-group-ambiguous
    title: The node needs exactly one security group with the cluster's tag
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)expect(?:ed)? exactly one securityGroup tagged|Multiple (?:un)?tagged security groups found for instance'
    replaces: [load-balancer-failed]
    explanation: >-
      The controller opens the load balancer's ports in the group tagged kubernetes.io/cluster/NAME, and will not guess
      when there are none or several.
    remedy: Leave that tag on one of the node's security groups.
    examples:
      fires:
        - 'expected exactly one securityGroup tagged with kubernetes.io/cluster/prod for eni eni-0a1b, got: [sg-1 sg-2]'
        - 'Multiple tagged security groups found for instance i-0a1b; ensure only the k8s security group is tagged'
      quiet:
        - 'authorized securityGroup ingress'

  - id: aws-target-needs-node-port
    title: The load balancer targets instances, but the Service has no node port
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)TargetGroup port is empty|Value ''?0''? at ''port'' failed to satisfy constraint|minimum field value of 1, CreateTargetGroupInput\.Port'
    replaces: [load-balancer-failed]
    explanation: The default target type, instance, sends traffic to a node port, which a ClusterIP Service lacks.
    remedy: Set the annotation alb.ingress.kubernetes.io/target-type to ip, or make the Service a NodePort.
    examples:
      fires:
        - 'FailedBuildModel: TargetGroup port is empty. When using Instance targets, your service must be of type NodePort'
        - "ValidationError: Value '0' at 'port' failed to satisfy constraint"
        - 'InvalidParameter: minimum field value of 1, CreateTargetGroupInput.Port.'
      quiet:
        - 'created targetGroup'

  - id: aws-certificate-missing
    title: "AWS has no usable certificate for the load balancer{% if host %}'s host {{ host }}{% endif %}"
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)ingress: \S+ (?:no|none) certificate found for host: (?P<host>[\w.*-]*\w)|CertificateNotFound: Certificate \S+ not found|A certificate must be specified for HTTPS listeners'
    replaces: [load-balancer-failed]
    explanation: >-
      An HTTPS listener needs an issued ACM certificate in the same region and account. The controller does not use TLS
      Secrets.
    remedy: Request or import one in ACM, and check the certificate-arn annotation.
    examples:
      fires:
        - 'FailedBuildModel: Failed build model due to ingress: team/web: no certificate found for host: web.example.com'
        - "FailedDeployModel: CertificateNotFound: Certificate 'arn:aws:acm:eu-west-1:111122223333:certificate/1' not found"
        - 'ValidationError: A certificate must be specified for HTTPS listeners'
      quiet:
        - 'No certificate found for host: web.example.com, serving the default'

  - id: aws-account-restricted
    title: AWS has not enabled this account to create load balancers
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)account currently does not support creating load balancers'
    replaces: [load-balancer-failed]
    explanation: New or unverified accounts have this restriction, whatever their permissions and quotas.
    remedy: Ask AWS Support to lift it.
    examples:
      fires:
        - 'OperationNotPermitted: This AWS account currently does not support creating load balancers.'
      quiet:
        - 'Ensured load balancer'

  - id: aws-ipamd-down
    title: The VPC CNI's address daemon (ipamd) does not come up
    severity: error
    confidence: medium
    match:
      in: [event]
      regex: '(?i)probe failed.*timeout: failed to connect service \\*":50051'
    when: name is startingwith('aws-node')
    replaces: [readiness-probe-failing, liveness-probe-kills]
    explanation: >-
      ipamd starts only once it reaches the API server and the EC2 API. A role without AmazonEKS_CNI_Policy and a broken
      kube-proxy are the usual reasons.
    remedy: "Read /var/log/aws-routed-eni/ipamd.log on node {{ node }}, which has the error that the pod's log omits."
    examples:
      fires:
        - dump: |
            LAST SEEN   TYPE      REASON      OBJECT               MESSAGE
            1m          Warning   Unhealthy   pod/aws-node-x7k2p   Readiness probe failed: timeout: failed to connect service ":50051" within 5s
      quiet:
        - 'Unhealthy: Readiness probe failed: timeout: failed to connect service ":8080" within 5s'

  - id: aws-spot-role-missing
    title: The AWS account lacks the service-linked role for Spot instances
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)ServiceLinkedRoleCreationNotPermitted'
    replaces: [cloud-out-of-capacity]
    explanation: The first Spot request in an account creates this role, which the caller may not do.
    remedy: Run `aws iam create-service-linked-role --aws-service-name spot.amazonaws.com` once.
    examples:
      fires:
        - 'creating instance, with fleet error(s), AuthFailure.ServiceLinkedRoleCreationNotPermitted'
      quiet:
        - 'launched nodeclaim'

  - id: gcp-scopes-insufficient
    title: The node's access scopes do not cover the Google API that was called
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)Request had insufficient authentication scopes|ACCESS_TOKEN_SCOPE_INSUFFICIENT'
    replaces: [load-balancer-failed, autoscaler-cannot-help, volume-attach-failed, volume-provisioning-failed,
      volume-provisioner-silent]
    explanation: The pod uses the node's token, which the node pool's OAuth scopes limit whatever IAM grants.
    remedy: Use Workload Identity, or create a node pool with the cloud-platform scope.
    examples:
      fires:
        - 'googleapi: Error 403: Request had insufficient authentication scopes.'
        - 'reason: ACCESS_TOKEN_SCOPE_INSUFFICIENT'
      quiet:
        - 'Requesting token with scopes cloud-platform'

  - id: gcp-proxy-subnet-missing
    title: The VPC has no proxy-only subnet in this region for the load balancer
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)active (?:proxy-only )?subnetwork is required in the same region'
    replaces: [load-balancer-failed]
    explanation: Internal and regional Application Load Balancers run their proxies in a subnet set aside for them.
    remedy: Create a subnet there with `--purpose=REGIONAL_MANAGED_PROXY --role=ACTIVE`.
    examples:
      fires:
        - 'An active proxy-only subnetwork is required in the same region and VPC as the forwarding rule.'
        - 'A reserved and active subnetwork is required in the same region and VPC as the forwarding rule.'
      quiet:
        - 'Scheduled for sync'

  - id: azure-linked-scope-denied
    title: "The cluster's Azure identity lacks {{ action }} on a linked resource"
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)does not have permission to perform action(?:\(s\))? \W{1,2}(?P<action>Microsoft\.[\w./]+)'
    replaces: [load-balancer-failed, autoscaler-cannot-help, volume-attach-failed, volume-provisioning-failed,
      volume-provisioner-silent]
    explanation: >-
      The call uses a subnet, address or disk outside the node resource group, where the identity has no rights unless
      they are assigned.
    remedy: Assign it a role on the linked scope in the message, such as Network Contributor for a subnet or public IP.
    examples:
      fires:
        - "LinkedAuthorizationFailed: however, it does not have permission to perform action(s) 'Microsoft.Network/publicIPAddresses/join/action' on the linked scope(s)"
      quiet:
        - 'Ensured load balancer'

  - id: cloud-address-not-found
    title: The static IP address that was asked for is not reserved where the cloud looks for it
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)user supplied IP Address \S+ was not found|cannot find public IP with IP address|requested ip \S+ is neither static nor assigned|given static IP name \S+ doesn''t translate to an existing static IP|InvalidAllocationID\.NotFound'
    replaces: [load-balancer-failed]
    explanation: >-
      The address must exist beforehand in the cluster's region. Azure searches only the node resource group, and Google
      tells regional addresses from global ones.
    remedy: Reserve the address there, or correct the annotation that names it or its resource group.
    examples:
      fires:
        - 'failed to ensure load balancer: user supplied IP Address 192.0.2.40 was not found'
        - 'findMatchedPIPByLoadBalancerIP: cannot find public IP with IP address 192.0.2.40 in resource group nodes'
        - 'requested ip "192.0.2.40" is neither static nor assigned to the LB'
        - "the given static IP name web doesn't translate to an existing static IP."
        - 'api error InvalidAllocationID.NotFound'
      quiet:
        - 'Ensured load balancer'

  - id: cloud-quota-exceeded
    title: >-
      The cloud account's {% set what = quota or quota2 or quota3 %}{% if what %}{{ what }} {% endif %}quota is used up
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)Quota ''(?P<quota>[A-Z0-9_-]+)'' exceeded|results in exceeding approved (?P<quota2>[\w -]{1,60}?) quota|\b(?P<quota3>Vcpu|Address|RulesPerSecurityGroup|SecurityGroupsPerInterface|NetworkInterface)LimitExceeded|MaxSpotInstanceCountExceeded|more vCPU capacity than your current vCPU limit|TooMany(?:LoadBalancers|TargetGroups)\b|PublicIPCountLimitReached|GCE quota exceeded'
    replaces: [load-balancer-failed, autoscaler-cannot-help, volume-attach-failed, volume-provisioning-failed,
      volume-provisioner-silent, cloud-out-of-capacity]
    explains:
      - {rules: [unschedulable-*], via: object}
    explanation: The provider limits each kind of resource by account and region, and refuses to create more.
    remedy: Ask the provider to raise that quota, or release what is unused.
    examples:
      fires:
        - "Quota 'CPUS' exceeded. Limit: 24.0 in region europe-west1."
        - 'Operation could not be completed as it results in exceeding approved standardDSv5Family Cores quota.'
        - 'api error RulesPerSecurityGroupLimitExceeded: The maximum number of rules per security group has been reached.'
        - 'with fleet error(s), MaxSpotInstanceCountExceeded: Max spot instance count exceeded'
        - 'You have requested more vCPU capacity than your current vCPU limit of 32 allows'
        - 'TooManyLoadBalancers: The maximum number of load balancers has been reached'
        - 'PublicIPCountLimitReached: Cannot create more than 10 public IP addresses for this subscription in this region.'
        - 'FailedScaleUp: Node scale up in zones europe-west1-b associated with this pod failed: GCE quota exceeded.'
      quiet:
        - 'api error RequestLimitExceeded: Request limit exceeded.'
        - 'pods "web-1" is forbidden: exceeded quota: team'

  - id: cloud-out-of-capacity
    title: The cloud has no machines of the requested type to spare in that zone
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)InsufficientInstanceCapacity|UnfulfillableCapacity|There is no Spot capacity available|all requested instance types were unavailable during launch|ZONE_RESOURCE_POOL_EXHAUSTED|does not have enough resources available to fulfill the request|GCE out of resources|(?:ZonalAllocationFailed|OverconstrainedAllocationRequest|OverconstrainedZonalAllocationRequest|SkuNotAvailable)'
      level: warning
    replaces: [autoscaler-cannot-help]
    explains:
      - {rules: [unschedulable-*], via: object}
    explanation: The provider itself has run out, which is common for GPUs and Spot machines.
    remedy: Allow more machine types and zones, fall back to on-demand, or reserve capacity.
    examples:
      fires:
        - 'InsufficientInstanceCapacity: We currently do not have sufficient g5.xlarge capacity in the Availability Zone you requested'
        - 'with fleet error(s), UnfulfillableCapacity: Unable to fulfill capacity due to your request configuration.'
        - 'There is no Spot capacity available that matches your request.'
        - 'insufficient capacity, all requested instance types were unavailable during launch'
        - 'Failed adding 1 nodes to group pool due to ZONE_RESOURCE_POOL_EXHAUSTED'
        - "The zone 'europe-west1-b' does not have enough resources available to fulfill the request."
        - 'FailedScaleUp: Node scale up in zones europe-west1-b associated with this pod failed: GCE out of resources.'
        - 'Code="ZonalAllocationFailed" Message="Allocation failed."'
      quiet:
        - 'AllocationFailed: Failed to allocate IP for "team/web": no available IPs'

  - id: cloud-subnet-full
    title: The cloud subnet has too few free IP addresses
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)IP_SPACE_EXHAUSTED|IP space exhausted|IP space of \S+ is exhausted|SubnetIsFull|InsufficientCidrBlocks|not enough free addresses in subnet|Not enough IP space available in'
    replaces: [load-balancer-failed, autoscaler-cannot-help]
    explains:
      - {rules: [unschedulable-*], via: object}
    explanation: >-
      Nodes, load balancers and often pods take addresses from the subnet. GKE sets a whole range aside for each node,
      and AWS prefix delegation needs unbroken blocks.
    remedy: Add a subnet or a secondary pod range, or lower the most pods per node.
    examples:
      fires:
        - 'Instance creation failed: IP_SPACE_EXHAUSTED'
        - 'FailedScaleUp: Node scale up in zones europe-west1-b associated with this pod failed: IP space exhausted.'
        - 'SubnetIsFull: Subnet nodes with address prefix 10.1.0.0/24 does not have enough capacity for 31 IP addresses.'
        - 'InsufficientCidrBlocks: The specified subnet does not have enough free cidr blocks to satisfy the request.'
        - "There are not enough free addresses in subnet 'subnet-0a1b' to satisfy the requested number of instances."
        - 'InvalidSubnet: Not enough IP space available in subnet-0a1b. ELB requires at least 8 free IP addresses in each subnet.'
      quiet:
        - 'Subnet nodes has 200 free addresses'

  - id: autoscaler-nodes-never-join
    title: The machines that the autoscaler asks for do not join the cluster in time
    severity: error
    match:
      in: [log.container, event]
      regex: '(?i)Nodes added to group \S+ failed to register within|Scale-up timed out for node group|terminating due to registration ttl'
    explanation: The provider did not launch them, or their kubelet cannot reach or sign in to the API server.
    remedy: >-
      Read the group's activity at the provider. If the machines run, read their boot and kubelet logs, and check that
      their role may join.
    examples:
      fires:
        - 'ScaleUpTimedOut: Nodes added to group pool failed to register within 15m0s'
        - 'Scale-up timed out for node group pool after 15m0s'
        - 'terminating due to registration ttl'
      quiet:
        - 'Scale up in group pool finished successfully in 2m0s'

  - id: autoscaler-backing-off
    title: The cluster autoscaler failed to add a node, and waits before it tries again
    severity: warning
    role: suspect
    match:
      in: [event]
      regex: '(?i)in backoff after failed scale-up'
    replaces: [autoscaler-cannot-help]
    explains:
      - {rules: [unschedulable-cpu, unschedulable-memory, unschedulable-resource, unschedulable-pods], via: object}
    explanation: >-
      A node group would fit the pod, but its last scale-up failed. Quota, capacity and full subnets are the usual
      reasons.
    remedy: >-
      Read the error in `kubectl get configmap cluster-autoscaler-status -n kube-system -o yaml`, or in the group's
      activity at the provider.
    examples:
      fires:
        - "NotTriggerScaleUp: pod didn't trigger scale-up: 1 in backoff after failed scale-up"
      quiet:
        - "NotTriggerScaleUp: pod didn't trigger scale-up: 1 max node group size reached"

  - id: karpenter-limit-reached
    title: Karpenter's NodePool has reached its resource limits
    severity: error
    match:
      in: [event, log.container]
      regex: '(?i)all available instance types exceed (?:limits for (?:nodepool|provisioner)|provisioner limits)|node limits have been exhausted for nodepool'
    explains:
      - {rules: [unschedulable-cpu, unschedulable-memory, unschedulable-resource, unschedulable-pods], via: object}
    explanation: Any further node would take the pool past its spec.limits.
    remedy: Compare status.resources with spec.limits in `kubectl get nodepools -o yaml`, and raise the limits.
    examples:
      fires:
        - 'FailedScheduling: Failed to schedule pod, all available instance types exceed limits for nodepool (NodePool=default)'
        - 'FailedScheduling: Failed to schedule pod, node limits have been exhausted for nodepool (NodePool=gpu)'
      quiet:
        - 'Nominated: Pod should schedule on: nodeclaim/default-a'

  - id: karpenter-no-instance-type
    title: No instance type that Karpenter may launch fits the pod
    severity: error
    confidence: medium
    match:
      in: [event, log.container]
      regex: '(?i)no instance type (?:satisfied resources|has enough resources|has the required offering|met all requirements|met the scheduling requirements|which (?:met|had))|nodepool requirements filtered out all (?:available )?instance types'
    replaces: [unschedulable-other]
    explanation: >-
      Nothing that the NodePool allows is large enough once DaemonSets are counted, or is on offer in the required zone
      and capacity type.
    remedy: Widen the NodePool's requirements, or lower the pod's requests and constraints.
    examples:
      fires:
        - 'FailedScheduling: Failed to schedule pod, no instance type has enough resources, requirements=karpenter.sh/nodepool In [default]'
        - 'skipping, nodepool requirements filtered out all instance types'
      quiet:
        - 'computed new nodeclaim(s) to fit pod(s)'

  - id: karpenter-selector-empty
    title: "Karpenter's node class selects no {{ what or what2 }}"
    severity: error
    match:
      in: [log.container, event, status]
      regex: '(?i)Selector did not match any (?P<what>Subnets|SecurityGroups|AMIs)|no (?P<what2>subnets|security groups) (?:matched selector|exist given constraints)'
    explanation: >-
      The selector terms match nothing in this account and region, so the class is not ready and no node is launched.
    remedy: >-
      Add the karpenter.sh/discovery tag to the subnets and security groups, or correct the class's selector terms.
    examples:
      fires:
        - 'SubnetsNotFound: SubnetSelector did not match any Subnets'
        - 'AMINotFound: AMISelector did not match any AMIs'
        - 'creating instance, no subnets matched selector'
      quiet:
        - 'discovered subnets'

  - id: harmless-karpenter-keeps-node
    title: Karpenter leaves a node as it is, having found no cheaper layout
    severity: info
    role: harmless
    match:
      in: [event, log.container]
      regex: '(?i)Can''t (?:replace with a cheaper node|remove without creating \d+ candidates)|SpotToSpotConsolidation is disabled'
    explanation: Consolidation looks at every node regularly, and says why it changes nothing.
    remedy: Nothing needs doing.
    examples:
      fires:
        - "Unconsolidatable: Can't replace with a cheaper node"
        - "Unconsolidatable: SpotToSpotConsolidation is disabled, can't replace a spot node with a spot node"
      quiet:
        - 'FailedDraining: Failed to drain node, 3 pods are waiting to be evicted'
