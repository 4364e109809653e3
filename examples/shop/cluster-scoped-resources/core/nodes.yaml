apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: node-a
    resourceVersion: '4091'
    uid: 6cec8a5b-b33a-e85c-efde-09a76ebeca4c
  status:
    conditions:
    - lastHeartbeatTime: '2026-03-04T10:41:30Z'
      lastTransitionTime: '2026-03-02T08:00:00Z'
      reason: KubeletReady
      status: 'True'
      type: Ready
    nodeInfo:
      containerRuntimeVersion: containerd://2.1.3
      kubeletVersion: v1.33.2
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: node-b
    resourceVersion: '4098'
    uid: 26f7feab-7fc4-7460-c700-e327bcf60a27
  status:
    conditions:
    - lastHeartbeatTime: '2026-03-04T10:41:30Z'
      lastTransitionTime: '2026-03-02T08:00:00Z'
      reason: KubeletReady
      status: 'True'
      type: Ready
    nodeInfo:
      containerRuntimeVersion: containerd://2.1.3
      kubeletVersion: v1.33.2
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: node-c
    resourceVersion: '4105'
    uid: 0dc7273a-f873-576d-6a28-43ffbadf7eea
  status:
    conditions:
    - lastHeartbeatTime: '2026-03-04T10:41:30Z'
      lastTransitionTime: '2026-03-02T08:00:00Z'
      reason: KubeletReady
      status: 'True'
      type: Ready
    nodeInfo:
      containerRuntimeVersion: containerd://2.1.3
      kubeletVersion: v1.33.2
kind: NodeList
