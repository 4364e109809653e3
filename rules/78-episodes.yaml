# Many things that happened together, and are one event.
rules:
  - id: node-containers-restarted
    title: "{% if lost %}Node {{ name }} or its container runtime restarted, and {{ containers }} with it{% else %}{{ containers }} on node {{ name }} ended together: the node restarted or stalled{% endif %}"
    severity: warning
    role: suspect
    check: restart-burst
    when: "place == 'node'"
    explanation: >-
      Unrelated programs on one node ended in the same minutes, so the cause is the node's, whatever their exit codes.
      It rebooted, its runtime restarted, or it stalled for long enough to fail their probes.
    remedy: "On {{ name }}, run `journalctl --list-boots`, and read the journal for the minutes before {{ start }}."
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: cart, namespace: shop, uid: cart}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 255, reason: Unknown, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: mail, namespace: shop, uid: mail}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 255, reason: Unknown, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: web, namespace: shop, uid: web}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 255, reason: Unknown, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
      quiet:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: cart, namespace: shop, uid: cart}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 255, reason: Unknown, finishedAt: "2026-03-04T06:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: mail, namespace: shop, uid: mail}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 255, reason: Unknown, finishedAt: "2026-03-04T07:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: web, namespace: shop, uid: web}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 255, reason: Unknown, finishedAt: "2026-03-04T08:00:00Z"}}}]}}

  - id: control-plane-outage
    title: "{% if first %}{{ first }} went down, and {{ containers }} restarted{% else %}{{ containers }} lost the API server together and restarted{% endif %}"
    severity: warning
    role: suspect
    check: restart-burst
    when: "place == 'control-plane'"
    explanation: >-
      Controllers exit on purpose when they cannot renew their leases. When many do in the same minutes, the API server
      or etcd did not answer, and the controllers are not at fault.
    remedy: "Read the logs of etcd and the API server, or the provider's events for the control plane, around {{ start }}."
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: etcd-one, namespace: kube-system, uid: etcd-one}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: kube-apiserver-one, namespace: kube-system, uid: kube-apiserver-one}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: kube-scheduler-one, namespace: kube-system, uid: kube-scheduler-one}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
      quiet:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: etcd-one, namespace: kube-system, uid: etcd-one}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T06:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: kube-apiserver-one, namespace: kube-system, uid: kube-apiserver-one}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T07:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: kube-scheduler-one, namespace: kube-system, uid: kube-scheduler-one}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}

  - id: restart-burst
    title: "{{ containers }} on several nodes ended together, and the dump does not show why"
    severity: warning
    role: suspect
    check: restart-burst
    explanation: >-
      Unrelated programs do not fail in the same minutes by chance. They lost something that they share, most often the
      API server, DNS or the network.
    remedy: "Collect their previous logs, and look for what they could not reach around {{ start }}."
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: cart, namespace: shop, uid: cart}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: mail, namespace: shop, uid: mail}, spec: {nodeName: two}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: news, namespace: shop, uid: news}, spec: {nodeName: three}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: pay, namespace: shop, uid: pay}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: search, namespace: shop, uid: search}, spec: {nodeName: two}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: web, namespace: shop, uid: web}, spec: {nodeName: three}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
      quiet:
        - dump: |
            kind: List
            items:
            - {kind: Pod, metadata: {name: cart, namespace: shop, uid: cart}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: mail, namespace: shop, uid: mail}, spec: {nodeName: two}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: news, namespace: shop, uid: news}, spec: {nodeName: three}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
            - {kind: Pod, metadata: {name: pay, namespace: shop, uid: pay}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}

  - id: installation-stalled
    title: "{{ what }} has not finished after {{ lasted }}"
    severity: critical
    role: suspect
    check: episode
    when: "active and overdue"
    explanation: An installation takes well under this long. The operators that are listed here never became available.
    remedy: Start with any other incident in this report, and then with the message of the first operator that is listed.
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version, uid: v}, status: {history: [{version: 4.17.1, startedTime: "2026-03-04T07:00:00Z"}]}}
            - {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: console, uid: o}, status: {conditions: [{type: Available, status: "False", lastTransitionTime: "2026-03-04T10:00:00Z"}]}}
      quiet:
        - dump: |
            kind: List
            items:
            - {apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version, uid: v}, status: {history: [{version: 4.17.1, startedTime: "2026-03-04T09:40:00Z"}]}}
            - {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: console, uid: o}, status: {conditions: [{type: Available, status: "False", lastTransitionTime: "2026-03-04T10:00:00Z"}]}}

  - id: installation-running
    title: "{{ what }} is still going on{% if lasted %} after {{ lasted }}{% endif %}, so some operators are not available yet"
    severity: warning
    role: suspect
    check: episode
    when: active
    explanation: Operators start in no fixed order, and each reports itself unavailable until what it needs is up.
    remedy: Wait for it to finish, which takes up to an hour, and collect again if it does not.
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version, uid: v}, status: {history: [{version: 4.17.1, startedTime: "2026-03-04T09:40:00Z"}]}}
            - {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: console, uid: o}, status: {conditions: [{type: Available, status: "False", lastTransitionTime: "2026-03-04T10:00:00Z"}]}}
      quiet:
        - dump: |
            kind: List
            items:
            - {apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version, uid: v}, status: {history: [{version: 4.17.1, startedTime: "2026-03-04T07:00:00Z"}]}}
            - {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: console, uid: o}, status: {conditions: [{type: Available, status: "False", lastTransitionTime: "2026-03-04T10:00:00Z"}]}}

  - id: episode-restarts
    title: "{{ what }}{% if lasted %} ({{ lasted }}){% endif %} restarted containers, as is usual, and they have recovered"
    severity: info
    role: suspect
    check: episode
    explanation: >-
      While a cluster is installed or upgraded, programs start before what they need, and servers are replaced under
      them. They exit and are started again.
    remedy: Nothing needs doing.
    examples:
      fires:
        - dump: |
            kind: List
            items:
            - {apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version, uid: v}, status: {history: [{version: 4.17.1, startedTime: "2026-03-04T07:40:00Z", completionTime: "2026-03-04T08:20:00Z"}]}}
            - {kind: Pod, metadata: {name: web, namespace: shop, uid: web}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
      quiet:
        - dump: |
            kind: List
            items:
            - {apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version, uid: v}, status: {history: [{version: 4.17.1, startedTime: "2026-03-04T06:00:00Z", completionTime: "2026-03-04T06:40:00Z"}]}}
            - {kind: Pod, metadata: {name: web, namespace: shop, uid: web}, spec: {nodeName: one}, status: {phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1, finishedAt: "2026-03-04T08:00:00Z"}}}]}}
