//! Which fields Kubernetes allows where, for Pods and the workload kinds. It is what rebuilds lost indentation.

use std::sync::LazyLock;

/// One type a paragraph. `a:T` is a map of type T, `a[T]` a list of them, `a[]` a list of scalars, and `a!` required.
/// `Free` has any keys with scalar values, and `Any` is a subtree whose inner nesting we never read.
const TYPES: &str = "
Object apiVersion kind metadata:Metadata spec:Spec status:Status

Metadata annotations:Free clusterName creationTimestamp deletionGracePeriodSeconds deletionTimestamp finalizers[] generateName generation
labels:Free managedFields[Manager] name! namespace ownerReferences[Owner] resourceVersion selfLink uid

Manager apiVersion fieldsType fieldsV1 manager! operation subresource time

Owner apiVersion blockOwnerDeletion controller kind! name! uid!

Spec +PodSpec backoffLimit completionMode completions concurrencyPolicy failedJobsHistoryLimit jobTemplate:Template manualSelector
minReadySeconds parallelism paused persistentVolumeClaimRetentionPolicy:Free podFailurePolicy:Any podManagementPolicy podReplacementPolicy
progressDeadlineSeconds replicas revisionHistoryLimit schedule selector:Selector serviceName startingDeadlineSeconds strategy:Strategy
successfulJobsHistoryLimit suspend template:Template test timeZone triggers[Any] ttlSecondsAfterFinished updateStrategy:Strategy
volumeClaimTemplates[Claim]

Template metadata:TemplateMetadata spec:TemplateSpec

TemplateMetadata annotations:Free creationTimestamp labels:Free name namespace

TemplateSpec +PodSpec backoffLimit completions parallelism template:Template ttlSecondsAfterFinished

Claim apiVersion kind metadata:TemplateMetadata spec:ClaimSpec status:ClaimStatus

ClaimSpec accessModes[] resources:Resources selector:Selector storageClassName volumeMode

ClaimStatus phase

Selector matchExpressions[Requirement] matchFields[Requirement] matchLabels:Free

Requirement key! operator! values[]

Strategy rollingUpdate:Rolling type

Rolling maxSurge maxUnavailable partition

PodSpec activeDeadlineSeconds affinity:Affinity automountServiceAccountToken containers[Container] dnsConfig:DnsConfig dnsPolicy
enableServiceLinks ephemeralContainers[Container] hostAliases[HostAlias] hostIPC hostNetwork hostPID hostUsers hostname
imagePullSecrets[Named] initContainers[Container] nodeName nodeSelector:Free os:Named overhead:Free preemptionPolicy priority
priorityClassName readinessGates[Gate] resourceClaims[Any] restartPolicy runtimeClassName schedulerName schedulingGates[Named]
securityContext:Any serviceAccount serviceAccountName setHostnameAsFQDN shareProcessNamespace subdomain terminationGracePeriodSeconds
tolerations[Toleration] topologySpreadConstraints[Any] volumes[Volume]

Affinity nodeAffinity:NodeAffinity podAffinity:Any podAntiAffinity:Any

NodeAffinity preferredDuringSchedulingIgnoredDuringExecution[Preference] requiredDuringSchedulingIgnoredDuringExecution:Terms

Preference preference:Selector weight

Terms nodeSelectorTerms[Selector]

DnsConfig nameservers[] options[Variable] searches[]

HostAlias hostnames[] ip

Gate conditionType

Named name! optional

Toleration effect key operator tolerationSeconds value

Container args[] command[] env[Variable] envFrom[Source] image! imagePullPolicy lifecycle:Any livenessProbe:Probe name! ports[Port]
readinessProbe:Probe resizePolicy[Any] resources:Resources restartPolicy securityContext:Any startupProbe:Probe stdin stdinOnce
targetContainerName terminationMessagePath terminationMessagePolicy tty volumeDevices[Device] volumeMounts[Mount] workingDir

Variable name! value valueFrom:ValueFrom

ValueFrom configMapKeyRef:KeyRef fieldRef:FieldRef resourceFieldRef:FieldRef secretKeyRef:KeyRef

KeyRef key! name! optional

FieldRef apiVersion containerName divisor fieldPath resource

Source configMapRef:Named prefix secretRef:Named

Port containerPort! hostIP hostPort name protocol

Probe exec:Exec failureThreshold grpc:Target httpGet:Target initialDelaySeconds periodSeconds successThreshold tcpSocket:Target
terminationGracePeriodSeconds timeoutSeconds

Exec command[]

Target host httpHeaders[Variable] path port! scheme service

Resources claims[Named] limits:Free requests:Free

Device devicePath! name!

Mount mountPath! mountPropagation name! readOnly recursiveReadOnly subPath subPathExpr

Volume awsElasticBlockStore:Any azureDisk:Any azureFile:Any cephfs:Any cinder:Any configMap:ConfigMap csi:Any downwardAPI:Files emptyDir:Free
ephemeral:Ephemeral fc:Any flexVolume:Any flocker:Any gcePersistentDisk:Any gitRepo:Any glusterfs:Any hostPath:Free iscsi:Any name! nfs:Free
persistentVolumeClaim:Free photonPersistentDisk:Any portworxVolume:Any projected:Projected quobyte:Any rbd:Any scaleIO:Any secret:Files
storageos:Any vsphereVolume:Any

Ephemeral volumeClaimTemplate:Claim

ConfigMap defaultMode items[File] name! optional

Files defaultMode items[File] optional secretName

File fieldRef:FieldRef key mode path! resourceFieldRef:FieldRef

Projected defaultMode sources[Projection]

Projection configMap:ConfigMap downwardAPI:Files secret:ConfigMap serviceAccountToken:Token

Token audience expirationSeconds path

Status +PodStatus active availableReplicas collisionCount completionTime currentNumberScheduled currentReplicas currentRevision
desiredNumberScheduled failed fullyLabeledReplicas lastScheduleTime lastSuccessfulTime latestVersion numberAvailable numberMisscheduled
numberReady numberUnavailable ready readyReplicas replicas succeeded terminating unavailableReplicas uncountedTerminatedPods:Any
updateRevision updatedNumberScheduled updatedReplicas

PodStatus conditions[Condition] containerStatuses[ContainerStatus] ephemeralContainerStatuses[ContainerStatus] hostIP hostIPs[Address]
initContainerStatuses[ContainerStatus] message nominatedNodeName observedGeneration phase podIP podIPs[Address] qosClass reason resize startTime

Address ip

Condition lastProbeTime lastTransitionTime lastUpdateTime message observedGeneration reason status! type!

ContainerStatus allocatedResources:Free containerID image imageID lastState:State name! ready resources:Resources restartCount! started
state:State stopSignal user:User volumeMounts[Mount]

User linux:Linux

Linux gid supplementalGroups[] uid

State running:Running terminated:Terminated waiting:Waiting

Running startedAt

Terminated containerID exitCode! finishedAt message reason signal startedAt

Waiting message reason

Fragment +PodStatus +PodSpec

Free

Any";

/// An index into the table of types.
pub type TypeId = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Scalar,
    Scalars,
    Map(TypeId),
    List(TypeId),
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub holds: Holds,
    pub required: bool,
}

static TABLE: LazyLock<Vec<(&str, Vec<Field>)>> = LazyLock::new(|| {
    let types: Vec<Vec<&str>> = TYPES.split("\n\n").map(|words| words.split_whitespace().collect()).collect();
    let id = |name: &str| types.iter().position(|words| words[0] == name).expect("the schema names only its own types");
    let field = |word: &'static str| {
        let (name, holds) = match (word.split_once(':'), word.trim_end_matches(']').split_once('[')) {
            (Some((name, of)), _) => (name, Holds::Map(id(of))),
            (_, Some((name, ""))) => (name, Holds::Scalars),
            (_, Some((name, of))) => (name, Holds::List(id(of))),
            _ => (word.trim_end_matches('!'), Holds::Scalar),
        };
        Field { name, holds, required: word.ends_with('!') }
    };
    let expand =
        |word: &&'static str| word.strip_prefix('+').map_or(vec![*word], |other| types[id(other)][1..].to_vec());
    types.iter().map(|words| (words[0], words[1..].iter().flat_map(expand).map(field).collect())).collect()
});

pub fn id(name: &str) -> TypeId {
    TABLE.iter().position(|(known, _)| *known == name).expect("callers name only types of the schema")
}

pub fn name(id: TypeId) -> &'static str {
    TABLE[id].0
}

pub fn fields(id: TypeId) -> &'static [Field] {
    &TABLE[id].1
}

pub fn field(id: TypeId, key: &str) -> Option<Field> {
    fields(id).iter().find(|field| field.name == key).copied()
}

pub fn has_field(type_name: &str, key: &str) -> bool {
    field(id(type_name), key).is_some()
}
