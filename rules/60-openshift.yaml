# OpenShift updates, machine configuration, control-plane operators, ingress and OLM.
rules:
  - id: machine-config-drift
    title: "A node's {% if path %}file {{ path }}{% else %}on-disk state{% endif %} differs from its MachineConfig"
    severity: error
    kinds: [MachineConfigPool, ClusterOperator]
    match:
      in: [condition]
      regex: '(?i)^\w*Degraded=True\b.*(?:content|mode) mismatch for file:? \\*"(?P<path>[^"\\]+)|^\w*Degraded=True\b.*(?:unexpected on-disk state validating against|expected target osImageURL)'
    explains:
      - {rules: [machine-pools-failing], via: cluster}
    explanation: >-
      The machine config daemon found a managed file or the OS image changed outside its control, and will not update
      that node.
    remedy: >-
      Find the node with `oc describe machineconfigpools` and undo the change, or run `touch
      /run/machine-config-daemon-force` there to reapply and reboot.
    examples:
      fires:
        - 'NodeDegraded=True : Node node-1 is reporting: "unexpected on-disk state validating against rendered-worker-0a1b: content mismatch for file \"/etc/chrony.conf\""'
        - 'NodeDegraded=True : Node node-1 is reporting: "expected target osImageURL \"example.com/os@sha256:0a1b\""'
      quiet:
        - 'NodeDegraded=False : '

  - id: machine-config-daemon-drift
    title: The machine config daemon finds on-disk state that differs from the MachineConfig
    severity: error
    shared: cluster
    on_healthy: true
    match:
      in: [log.container]
      regex: '(?i)marking Degraded due to.*(?:unexpected on-disk state|content mismatch for file|expected target osImageURL)'
      min_count: 2
    explanation: >-
      A managed file or the OS image was changed outside the daemon's control, and it will not update this node.
    remedy: >-
      Read the difference with `oc logs -n {{ namespace }} {{ name }} -c machine-config-daemon`, and undo it on node {{
      node }}.
    examples:
      fires:
        - line: 'Marking Degraded due to: unexpected on-disk state validating against rendered-worker-0a1b'
          times: 2
      quiet:
        - 'Validated on-disk state'

  - id: machine-config-missing
    title: A node refers to a rendered MachineConfig that does not exist
    severity: error
    kinds: [MachineConfigPool, ClusterOperator]
    match:
      in: [condition]
      regex: '(?i)^\w*Degraded=True\b.*\\*"rendered-[\w.-]+\\*" not found|^\w*Degraded=True\b.*missing MachineConfig rendered-'
    explains:
      - {rules: [machine-pools-failing], via: cluster}
    explanation: The rendered config was deleted, or the installer and the cluster rendered different ones.
    remedy: Compare the node's currentConfig and desiredConfig annotations with `oc get machineconfigs`.
    examples:
      fires:
        - 'NodeDegraded=True : Node node-1 is reporting: "machineconfig.machineconfiguration.openshift.io \"rendered-master-0a1b\" not found"'
        - 'NodeDegraded=True : Node node-1 is reporting: "missing MachineConfig rendered-master-0a1b"'
      quiet:
        - 'Updated=True : All nodes are updated with rendered-master-0a1b'

  - id: machine-config-invalid
    title: >-
      A MachineConfig cannot be rendered or applied{% if error %}: {{ error }}{% endif %}
    severity: error
    kinds: [MachineConfigPool, ClusterOperator]
    match:
      in: [condition]
      regex: '(?i)^\w*Degraded=True\b.*(?:failed to render configuration for pool|can''t reconcile config)'
    explains:
      - {rules: [machine-pools-failing], via: cluster}
    explanation: >-
      One of the pool's MachineConfigs is malformed, or changes something that cannot be changed on a running node.
    remedy: >-
      Find the newest with `oc get machineconfigs --sort-by=.metadata.creationTimestamp`, and correct or delete it.
    examples:
      fires:
        - 'RenderDegraded=True : Failed to render configuration for pool worker: parsing Ignition config failed'
        - 'NodeDegraded=True : Node node-1 is reporting: "can''t reconcile config rendered-worker-0a1b with rendered-worker-2c3d"'
      quiet:
        - 'RenderDegraded=False : '

  - id: machine-os-update-failed
    title: >-
      A node cannot install its new OS image or packages{% if error %}: {{ error }}{% endif %}
    severity: error
    kinds: [MachineConfigPool, ClusterOperator]
    match:
      in: [condition]
      regex: '(?i)^\w*Degraded=True\b.*(?:failed to update OS to|error running rpm-ostree)'
    explains:
      - {rules: [machine-pools-failing], via: cluster}
    explanation: >-
      The machine config daemon ran rpm-ostree, which failed. Often the node cannot pull the image, or a package added
      by hand conflicts with it.
    remedy: Act on the error in the message, and read `journalctl -u rpm-ostreed` on that node.
    examples:
      fires:
        - 'NodeDegraded=True : Node node-1 is reporting: "failed to update OS to example.com/os@sha256:0a1b: exit status 1"'
        - 'NodeDegraded=True : Node node-1 is reporting: "error running rpm-ostree update --install usbguard: error: Packages not found: usbguard"'
      quiet:
        - 'NodeDegraded=False : '

  - id: machine-drain-failed
    title: "An update is stuck because {% if drained %}node {{ drained }}{% else %}a node{% endif %} cannot be drained"
    severity: error
    kinds: [MachineConfigPool, ClusterOperator]
    match:
      in: [condition]
      regex: '(?i)^\w*Degraded=True\b.*failed to drain node(?: ?: (?P<drained>[\w.-]*\w))?'
    explains:
      - {rules: [machine-pools-failing], via: cluster}
    explanation: A pod on the node will not leave, usually because of a PodDisruptionBudget or a stuck termination.
    remedy: >-
      Find the pod with `oc logs -n openshift-machine-config-operator deployment/machine-config-controller`, and check
      `oc get pdb -A`.
    examples:
      fires:
        - 'NodeDegraded=True : Node node-1 is reporting: "failed to drain node: node-1 after 1 hour"'
      quiet:
        - 'Updating=True : All nodes are updating to rendered-worker-0a1b'

  - id: machine-pools-failing
    title: The machine-config operator is waiting on a pool that has not updated
    severity: error
    role: symptom
    kinds: [ClusterOperator]
    match:
      in: [condition]
      regex: '(?i)^Degraded=True RequiredPoolsFailed'
    explanation: A required pool did not reach the new configuration in time. The pool's own conditions say why.
    remedy: Run `oc describe machineconfigpools`.
    examples:
      fires:
        - 'Degraded=True RequiredPoolsFailed: Unable to apply 4.15.1: error during syncRequiredMachineConfigPools'
      quiet:
        - 'Degraded=False : '

  - id: control-plane-node-not-ready
    title: A control-plane node is not ready
    severity: error
    role: symptom
    shared: cluster
    kinds: [ClusterOperator]
    match:
      in: [condition]
      regex: '(?i)^Degraded=True\b.*the master nodes not ready'
    explanation: The operators of the static pods are degraded for as long as one of their nodes is.
    remedy: Find it with `oc get nodes -l node-role.kubernetes.io/master`, and repair that node first.
    examples:
      fires:
        - 'Degraded=True NodeController_MasterNodesReady: NodeControllerDegraded: The master nodes not ready: node "cp-2" not ready'
      quiet:
        - 'Degraded=False AsExpected: NodeControllerDegraded: All master nodes are ready'

  - id: etcd-member-unhealthy
    title: "etcd member {% if member %}{{ member }} {% endif %}is unhealthy"
    severity: critical
    kinds: [ClusterOperator, Etcd]
    match:
      in: [condition]
      regex: '(?i)^(?:\w*Degraded=True|\w*Available=False) .*\d+ of \d+ members are available(?:, (?P<member>[\w.-]*\w) (?:is unhealthy|has not started))?'
    explanation: One of etcd's members does not answer. With three members, losing one more stops the cluster.
    remedy: Check that member's node and `oc get pods -n openshift-etcd -o wide`.
    examples:
      fires:
        - 'Degraded=True EtcdMembers_UnhealthyMembers: EtcdMembersDegraded: 2 of 3 members are available, cp-2 is unhealthy'
      quiet:
        - 'Available=True AsExpected: EtcdMembersAvailable: 3 members are available'

  - id: static-pod-not-installed
    title: A new revision of a control-plane static pod did not start on its node
    severity: error
    kinds: [ClusterOperator]
    match:
      in: [condition]
      regex: '(?i)^Degraded=True \S*(?:NodeInstaller_|MissingStaticPodController)|^Degraded=True\b.*NodeInstallerDegraded: \d+ nodes are failing'
    explanation: The installer pod failed, or the kubelet never started the manifest that it wrote.
    remedy: >-
      Read the installer pod's log, found with `oc get pods -A -l app=installer`, and the kubelet's journal on that
      node.
    examples:
      fires:
        - 'Degraded=True NodeInstaller_InstallerPodFailed: NodeInstallerDegraded: 1 nodes are failing on revision 7'
        - 'Degraded=True MissingStaticPodController_SyncError: static pod lifecycle failure'
      quiet:
        - 'Progressing=True NodeInstaller: NodeInstallerProgressing: 1 nodes are at revision 6'

  - id: router-unschedulable
    title: The ingress router's pods cannot be scheduled
    severity: error
    kinds: [ClusterOperator, IngressController]
    match:
      in: [condition]
      regex: '(?i)^(?:Degraded=True|Available=False) .*(?:PodsScheduled=False|Some pods are not scheduled)|^PodsScheduled=False'
    replaces: [router-canary-failing]
    explains:
      - {rules: [route-unreachable], via: cluster}
    explanation: >-
      Routers need worker nodes that match their placement, one for each replica when they use host ports. Without them
      the console and login fail as well.
    remedy: >-
      Act on the scheduler's reason in the message: add worker nodes, or correct the IngressController's nodePlacement
      or replicas.
    examples:
      fires:
        - 'Degraded=True IngressDegraded: 0/2 of replicas are available: Some pods are not scheduled: no nodes available'
        - 'Degraded=True IngressDegraded: degraded state: PodsScheduled=False (PodsNotScheduled: Some pods are not scheduled)'
        - 'PodsScheduled=False PodsNotScheduled: Some pods are not scheduled'
      quiet:
        - 'PodsScheduled=True AllPodsScheduled: '

  - id: router-canary-failing
    title: "Routes are unreachable through the default ingress: its canary checks fail"
    severity: error
    kinds: [ClusterOperator, IngressController]
    match:
      in: [condition]
      regex: '(?i)^(?:Degraded=True|Available=False|CanaryChecksSucceeding=False) .*CanaryChecksRepetitiveFailures'
    explains:
      - {rules: [route-unreachable], via: cluster}
    explanation: >-
      The operator cannot reach its own test route. The wildcard DNS record, the load balancer or the routers are at
      fault.
    remedy: >-
      Check that a name under the apps domain resolves to the load balancer, and `oc get pods -n openshift-ingress`.
    examples:
      fires:
        - 'Degraded=True IngressDegraded: CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures: Canary route checks are failing)'
      quiet:
        - 'CanaryChecksSucceeding=True CanaryChecksSucceeding: Canary route checks are successful'

  - id: route-unreachable
    title: The console or OAuth route cannot be reached
    severity: error
    role: symptom
    shared: cluster
    kinds: [ClusterOperator]
    match:
      in: [condition]
      regex: '(?i)^(?:Degraded=True|Available=False) .*(?:RouteHealth(?:Degraded|Available|_)|OAuthServerRouteEndpointAccessibleController)'
    explanation: These operators test their own routes, so they fail whenever ingress or the wildcard DNS record does.
    remedy: Start with `oc describe clusteroperator ingress`.
    examples:
      fires:
        - 'Available=False RouteHealth_FailedGet: RouteHealthAvailable: failed to GET route'
        - 'Degraded=True OAuthServerRouteEndpointAccessibleController_SyncError: EOF'
      quiet:
        - 'Available=True AsExpected: All is well'

  - id: update-waiting-on-operator
    title: >-
      The cluster version is held up by {% if operator %}operator {{ operator }}{% else %}unhealthy operators{% endif %}
    severity: error
    role: symptom
    kinds: [ClusterVersion]
    match:
      in: [condition]
      regex: '(?i)^Failing=True ClusterOperators?(?:Degraded|NotAvailable)(?:: Cluster operator (?P<operator>[\w.-]*\w) )?|^Failing=True MultipleErrors(?s:.*)Cluster operators? [\w., -]+ (?:is|are) (?:degraded|not available)'
    explanation: >-
      The version operator only reports that others are degraded or unavailable. Their conditions hold the reason.
    remedy: Run `oc get clusteroperators`.
    examples:
      fires:
        - 'Failing=True ClusterOperatorDegraded: Cluster operator ingress is degraded'
        - 'Failing=True ClusterOperatorsNotAvailable: Cluster operators console, ingress are not available'
        - 'Failing=True MultipleErrors: Multiple errors are preventing progress: * Cluster operator console is not available * Cluster operator ingress is degraded'
      quiet:
        - 'RetrievedUpdates=False RemoteFailed: Unable to retrieve available updates'

  - id: update-manifest-failed
    title: The cluster version operator cannot apply {{ what }} {{ manifest }}
    severity: error
    role: symptom
    kinds: [ClusterVersion]
    match:
      in: [condition]
      regex: '(?i)^Failing=True (?s:.*?)Could not update (?P<what>\w+) "(?P<manifest>[^"]+)"'
    explanation: >-
      The API server did not take one of the release's manifests. That often follows from an operator or a webhook that
      is down.
    remedy: >-
      Mend any unavailable operator first. The full error is in `oc logs -n openshift-cluster-version
      deployment/cluster-version-operator`.
    examples:
      fires:
        - 'Failing=True UpdatePayloadClusterError: Could not update oauthclient "console" (290 of 800): the server is down or not responding'
        - 'Failing=True MultipleErrors: Multiple errors are preventing progress: * Could not update role "team/reader" (700 of 800): resource may have been deleted'
      quiet:
        - 'Failing=False : '

  - id: update-unverified
    title: The update does not start because the release's signature cannot be verified
    severity: error
    kinds: [ClusterVersion]
    match:
      in: [condition]
      regex: '(?i)^(?:ReleaseAccepted=False|Failing=True) .*The update cannot be verified'
    explanation: >-
      The release is named by a tag, or the cluster cannot reach the signature store and has no copy of the signature.
    remedy: >-
      Name the release by its digest. On a disconnected cluster, apply the signature ConfigMap that the mirroring wrote.
    examples:
      fires:
        - 'ReleaseAccepted=False RetrievePayload: Retrieving payload failed version="4.16.1" failure=The update cannot be verified: unable to verify sha256:0a1b against keyrings'
      quiet:
        - 'ReleaseAccepted=True PayloadLoaded: Payload loaded version="4.16.1"'

  - id: update-precondition-failed
    title: The update does not start because precondition {{ precondition }} is not met
    severity: error
    kinds: [ClusterVersion]
    match:
      in: [condition]
      regex: '(?i)^(?:ReleaseAccepted=False|Failing=True) (?s:.*?)Precondition "(?P<precondition>\w+)" failed'
    explanation: >-
      An operator reports Upgradeable=False, an administrator has to acknowledge a change, or the version is not a
      supported next step.
    remedy: Run `oc adm upgrade`, and do what each reason asks.
    examples:
      fires:
        - 'ReleaseAccepted=False PreconditionChecks: Preconditions failed for payload loaded version="4.16.1": Precondition "ClusterVersionUpgradeable" failed because of "AdminAckRequired"'
      quiet:
        - 'Upgradeable=False AdminAckRequired: Kubernetes 1.29 removes several APIs'

  - id: olm-catalog-unreachable
    title: "OLM cannot query catalog {{ catalog or 'sources' }}"
    severity: error
    needs: reference
    shared: cluster
    kinds: [Subscription]
    match:
      in: [condition]
      regex: '(?i)^ResolutionFailed=True .*(?:error using catalogsource|failed to populate resolver cache from source)(?: (?P<catalog>[\w./-]*\w))?'
    replaces: [dns-*]
    explanation: >-
      One unreachable catalog stops resolution for every Subscription that can see it. Its pod often fails to pull its
      image.
    remedy: Check `oc get catalogsources,pods -n openshift-marketplace`.
    examples:
      fires:
        - 'ResolutionFailed=True ErrorPreventedResolution: error using catalogsource catalogs/extra: failed to list bundles'
        - 'ResolutionFailed=True ErrorPreventedResolution: failed to populate resolver cache from source extra/catalogs: connection refused'
      quiet:
        - 'CatalogSourcesUnhealthy=False AllCatalogSourcesHealthy: all available catalogsources are healthy'

  - id: olm-orphaned-csv
    title: "OLM cannot resolve the Subscription: an installed ClusterServiceVersion belongs to none"
    severity: error
    kinds: [Subscription]
    match:
      in: [condition]
      regex: '(?i)^ResolutionFailed=True .*is not referenced by a subscription'
    replaces: [olm-unsatisfiable]
    explanation: >-
      A ClusterServiceVersion left from an earlier install conflicts with the one that the Subscription would install.
    remedy: "Find it with `oc get csv -n {{ namespace }}`, then delete it and recreate the Subscription."
    examples:
      fires:
        - 'ResolutionFailed=True ConstraintsNotSatisfiable: constraints not satisfiable: clusterserviceversion widget.v1 exists and is not referenced by a subscription'
      quiet:
        - 'ResolutionFailed=False : '

  - id: olm-unsatisfiable
    title: >-
      OLM finds no operator version that satisfies the Subscription{% if error %}: {{ error }}{% endif %}
    severity: error
    kinds: [Subscription]
    match:
      in: [condition]
      regex: '(?i)^ResolutionFailed=True .*(?:constraints not satisfiable|no operators found)'
    explanation: >-
      The package, channel or starting version is not in the catalog, or its dependencies conflict with what is
      installed.
    remedy: Compare the Subscription with `oc get packagemanifests`.
    examples:
      fires:
        - 'ResolutionFailed=True ConstraintsNotSatisfiable: constraints not satisfiable: no operators found in channel beta of package widget'
      quiet:
        - 'InstallPlanPending=True RequiresApproval: '

  - id: olm-unpack-failed
    title: OLM failed to unpack the operator's bundle
    severity: error
    kinds: [Subscription, InstallPlan]
    match:
      in: [condition]
      regex: '(?i)^BundleUnpackFailed=True|^(?:InstallPlanFailed=True|Installed=False) .*bundle unpacking failed'
    explanation: The Job that extracts the bundle failed or timed out, usually because its image cannot be pulled.
    remedy: >-
      Find it with `oc get jobs -n openshift-marketplace`. After the fix, delete the Job and its ConfigMap so that OLM
      retries.
    examples:
      fires:
        - 'BundleUnpackFailed=True BundleUnpackFailed: bundle unpacking failed. Reason: DeadlineExceeded'
        - 'Installed=False InstallCheckFailed: Bundle unpacking failed. Reason: DeadlineExceeded'
      quiet:
        - 'BundleUnpacking=True UnpackingInProgress: '

  - id: olm-crd-upgrade-unsafe
    title: >-
      OLM will not upgrade the operator: its new CRD does not fit the stored objects
    severity: error
    kinds: [Subscription, InstallPlan]
    match:
      in: [condition]
      regex: '(?i)risk of data loss updating|error validating existing CRs against new CRD'
    explanation: The new CRD drops a version that is listed as stored, or its schema rejects an object that exists.
    remedy: >-
      Correct or migrate the objects as the operator's upgrade notes say. Then delete the failed InstallPlan so that OLM
      retries.
    examples:
      fires:
        - 'InstallPlanFailed=True InstallComponentFailed: risk of data loss updating "widgets.example.com": new CRD removes version v1alpha1 that is listed as a stored version on the existing CRD'
        - 'Installed=False InstallComponentFailed: error validating existing CRs against new CRD''s schema for "widgets.example.com"'
      quiet:
        - 'InstallPlanPending=True Installing: '

  - id: olm-approval-pending
    title: "The operator is not installed yet: InstallPlan {{ object.status.installPlanRef.name }} awaits approval"
    severity: warning
    confidence: medium
    kinds: [Subscription]
    when: >-
      object.status.state == 'UpgradePending' and not object.status.installedCSV and object.spec.installPlanApproval !=
      'Automatic'
    on_healthy: true
    explanation: One Subscription with manual approval makes every InstallPlan in its namespace wait for it.
    remedy: Set spec.approved to true in the InstallPlan.
    examples:
      fires:
        - dump: |
            apiVersion: operators.coreos.com/v1alpha1
            kind: Subscription
            metadata: {name: a}
            status: {state: UpgradePending, installPlanRef: {name: install-a}}
      quiet:
        - dump: |
            apiVersion: operators.coreos.com/v1alpha1
            kind: Subscription
            metadata: {name: a}
            status: {state: UpgradePending, installedCSV: a.v1, installPlanRef: {name: install-a}}

  - id: olm-operator-group
    title: The namespace lacks a single OperatorGroup that suits the operator
    severity: error
    kinds: [ClusterServiceVersion, InstallPlan, Subscription]
    match:
      # The rest of a ClusterServiceVersion's status is a history of its phases.
      in: [event, condition, object.status.reason, object.status.message]
      regex: '(?i)TooManyOperatorGroups|UnsupportedOperatorGroup|NoOperatorGroup|no operator group found that is managing this namespace|more than one operator group'
    explanation: >-
      An operator needs exactly one OperatorGroup in its namespace, with targets that match an install mode it supports.
    remedy: >-
      Leave exactly one OperatorGroup in {{ namespace }}, with target namespaces that the operator supports.
    examples:
      fires:
        - "TooManyOperatorGroups: csv created in namespace with multiple operatorgroups, can't pick one automatically"
        - 'UnsupportedOperatorGroup: OwnNamespace InstallModeType not supported'
      quiet:
        - 'InstallSucceeded: install strategy completed with no errors'

  - id: olm-requirements-not-met
    title: The operator's required CRDs, APIs or permissions are not present
    severity: error
    kinds: [ClusterServiceVersion]
    match:
      in: [object.status.reason]
      regex: '(?i)^RequirementsNotMet$'
    explanation: OLM will not install the operator until everything in its requirement list exists.
    remedy: >-
      See which entry is unmet with `oc get csv {{ name }} -n {{ namespace }} -o
      jsonpath='{.status.requirementStatus}'`.
    examples:
      fires:
        - 'RequirementsNotMet'
      quiet:
        - 'InstallSucceeded'

  - id: olm-install-check-failed
    title: The operator's Deployment did not become available
    severity: error
    role: symptom
    kinds: [ClusterServiceVersion]
    match:
      in: [object.status.reason]
      regex: '(?i)^InstallCheckFailed$'
    explanation: OLM created the Deployment, and its pods did not get ready in time.
    remedy: >-
      Mend the operator's pods in {{ namespace }}. OLM then finishes the installation by itself.
    examples:
      fires:
        - 'InstallCheckFailed'
      quiet:
        - 'InstallSucceeded'
