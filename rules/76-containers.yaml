# Why containers die, and probes that kill them or keep them unready.
rules:
  - id: oom-killed
    title: >-
      {% if container %}Container {{ container }}{% else %}A container{% endif %} ran out of memory and was
      OOM-killed{% if memory_limit %} (limit {{ memory_limit }}){% endif %}
    severity: error
    check: container-died
    when: "why == 'OOMKilled'"
    explanation: >-
      The kernel killed a process of the container, usually because the container reached its memory limit. With no
      limit, or if the node ran out, the node's memory is at fault.
    remedy: >-
      Raise the memory limit of {{ workload }}, or find the leak. `kubectl top pod {{ name }} -n {{ namespace }}
      --containers` shows present use.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  0/1  OOMKilled  0  1h
      quiet:
        - &oom-killed-quiet
          dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 137, reason: Error}}}

  - id: container-lost
    title: "The node or its container runtime restarted (exit 255, Unknown)"
    severity: warning
    confidence: medium
    check: container-died
    when: "why == 'Unknown' and code == 255"
    shared: node
    explanation: >-
      The runtime came back and found the container gone, which is what a reboot leaves. The application did not fail,
      and the time given is when the runtime returned.
    remedy: >-
      Check `last reboot` and `journalctl -u containerd` on {{ node or 'the node' }}.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: true, restartCount: 3, state: {running: {}},
                lastState: {terminated: {exitCode: 255, reason: Unknown}}}
      quiet:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: true, restartCount: 3, state: {running: {}},
                lastState: {terminated: {exitCode: 255, reason: Error}}}

  - id: container-cannot-start
    title: >-
      {% if container %}Container {{ container }}{% else %}A container{% endif %} cannot be started{% if last_words
      %}: {{ last_words }}{% endif %}
    severity: error
    role: symptom
    check: container-died
    when: "why in ['StartError', 'ContainerCannotRun']"
    explanation: >-
      The runtime failed before the process ran, so there is no log.
    remedy: >-
      Read the message in `{{ read_object }}`.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 128, reason: StartError}}}
      quiet:
        - &container-cannot-start-quiet
          dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 1, reason: Error}}}

  - id: container-crashed-earlier
    title: "Container {{ container }} exited with code {{ code }}: {{ last_words }}"
    severity: info
    shared: cluster
    role: symptom
    check: container-died
    when: >-
      not active and code != 0 and last_words and 'context canceled' not in last_words and 'deadline exceeded' not in
      last_words
    explanation: The container has run since, or its work was done by another pod. The dump keeps only its last exit.
    remedy: If it matters, read `{{ read_log }}`.
    examples:
      fires:
        - dump: |
            containerStatuses:
            - {name: app, ready: true, state: {running: {}}, lastState: {terminated: {exitCode: 1, message: no licence}}}
      quiet:
        - dump: |
            containerStatuses:
            - {name: app, ready: true, state: {running: {}}, lastState: {terminated: {exitCode: 0, message: done}}}

  - id: container-restarted
    title: >-
      Container {{ container }} exited with code {{ code }}{% if meaning and (code > 125 or code < 0) %}, {{ meaning
      }}{% endif %}
    severity: info
    role: symptom
    check: container-died
    when: not active
    explanation: >-
      The container has run since, or its work was done by another pod. It left no error of its own, which is usual
      when it was asked to stop or lost the API server.
    remedy: If it matters, read `{{ read_log }}`.
    examples:
      fires:
        - &container-restarted-fires
          dump: |
            containerStatuses:
            - {name: app, ready: true, restartCount: 1, state: {running: {}}, lastState: {terminated: {exitCode: 1}}}
      quiet:
        - dump: |
            containerStatuses:
            - {name: app, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}

  - id: container-disrupted
    title: >-
      {% if container %}Container {{ container }}{% else %}A container{% endif %} was stopped from outside: {{
      disruption }}
    severity: warning
    check: container-died
    when: "disruption and code in [137, 143]"
    explanation: >-
      The pod's DisruptionTarget condition names who ended it, and outranks the exit code.
    remedy: >-
      Read the condition and the events in `{{ read_object }}`.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Failed
              containerStatuses:
              - {name: app, ready: false, restartCount: 0, state: {terminated: {exitCode: 143}}}
              conditions: [{type: DisruptionTarget, status: "True", reason: PreemptionByScheduler}]
      quiet:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 143, reason: Error}}}

  - id: container-illegal-instruction
    title: >-
      {% if container %}Container {{ container }}{% else %}A container{% endif %} dies of an illegal instruction (exit
      132)
    severity: error
    confidence: medium
    check: container-died
    when: "code == 132"
    explanation: >-
      The program uses a CPU feature, such as AVX, that this node lacks.
    remedy: >-
      Use a build for older CPUs, or select nodes that have the feature.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 132, reason: Error}}}
      quiet:
        - *container-cannot-start-quiet

  - id: container-bus-error
    title: >-
      {% if container %}Container {{ container }}{% else %}A container{% endif %} dies of a bus error (exit 135)
    severity: error
    confidence: medium
    check: container-died
    when: "code == 135"
    explanation: >-
      It touched memory that it cannot have: huge pages that the pod did not request, or a full /dev/shm.
    remedy: >-
      Request hugepages or turn them off in the application, or mount a larger /dev/shm.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 135, reason: Error}}}
      quiet:
        - *container-cannot-start-quiet

  - id: container-exits-cleanly
    title: >-
      {% if container %}Container {{ container }}{% else %}A container{% endif %} finishes with exit code 0, and is
      restarted each time
    severity: error
    role: symptom
    check: container-died
    when: "code == 0"
    explanation: >-
      Under restartPolicy Always, a command that ends is started again with a growing delay, even if it succeeded.
    remedy: >-
      If it is a server, see what tells it to stop, such as a failing probe, and that it stays in the foreground. If it
      is a task that is meant to end, run it as a Job.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 0, reason: Completed}}}
      quiet:
        - *container-cannot-start-quiet

  - id: container-killed
    title: >-
      {% if container %}Container {{ container }}{% else %}A container{% endif %} is killed with SIGKILL (exit 137),
      by a sender that the dump does not name
    severity: error
    role: symptom
    check: container-died
    when: "code == 137"
    explanation: >-
      The runtime did not report an OOM kill, and no event names a probe. Runtimes miss some OOM kills, and events
      expire within the hour.
    remedy: >-
      Look for Killing events in `{{ read_object }}`, and for oom-kill
      in `dmesg` on {{ node or 'the node' }}.
    examples:
      fires:
        - *oom-killed-quiet
      quiet:
        - *container-cannot-start-quiet

  - id: container-crashes
    title: >-
      {% if container %}Container {{ container }}{% else %}A container{% endif %} exits with code {{ code }}{% if
      last_words %}: {{ last_words }}{% elif meaning and (code > 125 or code < 0) %}, {{ meaning }}{% endif %}
    severity: error
    role: symptom
    check: container-died
    when: "true"
    explanation: >-
      The process ends by itself, for a reason that only its own output tells.
    remedy: >-
      Read `{{ read_log }}`.
    examples:
      fires:
        - *container-cannot-start-quiet
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: -1073741515, reason: Error}}}
      quiet:
        - *container-restarted-fires

  - id: liveness-probe-wrong-port
    title: >-
      The liveness probe checks port {{ port }}, but container {{ container }} declares {{ ports or 'no port' }}
    severity: error
    check: probe-failing
    when: "probe == 'liveness' and fault == 'port'"
    explanation: >-
      Nothing answers on the probed port, which the pod does not declare, so the kubelet keeps killing the container.
    remedy: >-
      Correct the probe's port in the template of {{ workload }}.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], livenessProbe: {httpGet: {port: 8081}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 137}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Liveness probe failed: connect: connection refused
            10s (x9 over 9m)  Normal  Killing  pod/web  Container app failed liveness probe, will be restarted
      quiet:
        - &liveness-probe-wrong-port-quiet
          dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], livenessProbe: {httpGet: {port: 8080}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 137}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Liveness probe failed: statuscode: 500
            10s (x9 over 9m)  Normal  Killing  pod/web  Container app failed liveness probe, will be restarted

  - id: liveness-probe-wrong-protocol
    title: "The liveness probe speaks another protocol than port {{ port }} does"
    severity: error
    check: probe-failing
    when: "probe == 'liveness' and fault == 'protocol'"
    explanation: >-
      The port answers, but not in the probe's protocol (HTTP, HTTPS or gRPC), so the kubelet keeps killing the
      container.
    remedy: >-
      Change the probe's type or scheme in the template of {{ workload }}.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], livenessProbe: {httpGet: {port: 8080}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 137}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Liveness probe failed: malformed HTTP response
            10s (x9 over 9m)  Normal  Killing  pod/web  Container app failed liveness probe, will be restarted
      quiet:
        - *liveness-probe-wrong-port-quiet

  - id: startup-probe-wrong-port
    title: >-
      The startup probe checks port {{ port }}, but container {{ container }} declares {{ ports or 'no port' }}
    severity: error
    check: probe-failing
    when: "probe == 'startup' and fault == 'port'"
    explanation: >-
      Nothing answers on the probed port, which the pod does not declare, so the kubelet keeps killing the container.
    remedy: >-
      Correct the probe's port in the template of {{ workload }}.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], startupProbe: {httpGet: {port: 8081}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 137}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Startup probe failed: connect: connection refused
            10s (x9 over 9m)  Normal  Killing  pod/web  Container app failed startup probe, will be restarted
      quiet:
        - &startup-probe-wrong-port-quiet
          dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], startupProbe: {httpGet: {port: 8080}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 137}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Startup probe failed: statuscode: 500
            10s (x9 over 9m)  Normal  Killing  pod/web  Container app failed startup probe, will be restarted

  - id: startup-probe-wrong-protocol
    title: "The startup probe speaks another protocol than port {{ port }} does"
    severity: error
    check: probe-failing
    when: "probe == 'startup' and fault == 'protocol'"
    explanation: >-
      The port answers, but not in the probe's protocol (HTTP, HTTPS or gRPC), so the kubelet keeps killing the
      container.
    remedy: >-
      Change the probe's type or scheme in the template of {{ workload }}.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], startupProbe: {httpGet: {port: 8080}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 137}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Startup probe failed: malformed HTTP response
            10s (x9 over 9m)  Normal  Killing  pod/web  Container app failed startup probe, will be restarted
      quiet:
        - *startup-probe-wrong-port-quiet

  - id: readiness-probe-wrong-port
    title: >-
      The readiness probe checks port {{ port }}, but container {{ container }} declares {{ ports or 'no port' }}
    severity: error
    check: probe-failing
    when: "probe == 'readiness' and fault == 'port'"
    explanation: >-
      Nothing answers on the probed port, which the pod does not declare, so the pod never receives traffic.
    remedy: >-
      Correct the probe's port in the template of {{ workload }}.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], readinessProbe: {httpGet: {port: 8081}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 0, state: {running: {}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Readiness probe failed: connect: connection refused
      quiet:
        - &readiness-probe-wrong-port-quiet
          dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], readinessProbe: {httpGet: {port: 8080}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 0, state: {running: {}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Readiness probe failed: statuscode: 500

  - id: readiness-probe-wrong-protocol
    title: "The readiness probe speaks another protocol than port {{ port }} does"
    severity: error
    check: probe-failing
    when: "probe == 'readiness' and fault == 'protocol'"
    explanation: >-
      The port answers, but not in the probe's protocol (HTTP, HTTPS or gRPC), so the pod never receives traffic.
    remedy: >-
      Change the probe's type or scheme in the template of {{ workload }}.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], readinessProbe: {httpGet: {port: 8080}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 0, state: {running: {}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Readiness probe failed: malformed HTTP response
      quiet:
        - *readiness-probe-wrong-port-quiet

  - id: liveness-probe-too-early
    title: "The liveness probe kills container {{ container }} after about {{ seconds }}s, before it is listening"
    severity: error
    check: probe-failing
    when: "probe == 'liveness' and fault == 'timing'"
    explanation: >-
      Each run ends as soon as the probe's budget is spent, with the port still closed. A low CPU limit often makes a
      start that slow.
    remedy: >-
      Add a startupProbe or raise initialDelaySeconds. If it never listens, see how far it gets in the end of its log:
      `kubopsy show pod/{{ name }} -n {{ namespace }} DUMP`.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], livenessProbe: {httpGet: {port: 8080}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 137,
                  startedAt: 2026-01-01T10:00:00Z, finishedAt: 2026-01-01T10:00:35Z}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Liveness probe failed: connect: connection refused
            10s (x9 over 9m)  Normal  Killing  pod/web  Container app failed liveness probe, will be restarted
      quiet:
        - *liveness-probe-wrong-port-quiet

  - id: liveness-probe-kills
    title: >-
      A failing liveness probe gets {% if container %}container {{ container }}{% else %}a container{% endif %}
      killed{% if detail %}: {{ detail }}{% endif %}
    severity: error
    check: probe-failing
    when: "probe == 'liveness'"
    explanation: >-
      The kubelet restarts a container whose liveness probe keeps failing. The exit code, often 137 or 143, comes from
      that kill.
    remedy: >-
      See why it stopped answering in the end of its log: `kubopsy show pod/{{ name }} -n {{ namespace }} DUMP`. If it
      is only slow, raise timeoutSeconds or failureThreshold.
    examples:
      fires:
        - *liveness-probe-wrong-port-quiet
      quiet:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {containers: [{name: app, ports: [{containerPort: 8080}], livenessProbe: {httpGet: {port: 8080}}}]}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 0, state: {running: {}}}
            $ kubectl events -n shop
            10s (x9 over 9m)  Warning  Unhealthy  pod/web  Liveness probe failed: statuscode: 500

  - id: startup-probe-kills
    title: >-
      The container does not pass its startup probe in time, and is killed{% if detail %}: {{ detail }}{% endif %}
    severity: error
    check: probe-failing
    when: "probe == 'startup'"
    explanation: >-
      The kubelet restarts a container once failureThreshold startup probes have failed.
    remedy: >-
      See what holds the start up in the end of its log: `kubopsy show pod/{{ name }} -n {{ namespace }} DUMP`. If it is
      only slow, raise failureThreshold.
    examples:
      fires:
        - *startup-probe-wrong-port-quiet
      quiet:
        - *liveness-probe-wrong-port-quiet

  - id: readiness-probe-failing
    title: "The readiness probe fails: {{ detail }}"
    severity: error
    role: symptom
    check: probe-failing
    when: "true"
    explanation: >-
      The pod gets no traffic while its readiness probe fails. The application's log usually says why.
    remedy: >-
      Check the probe's path and timeout, and read the end of the log: `kubopsy show pod/{{ name }} -n {{ namespace }}
      DUMP`.
    examples:
      fires:
        - *readiness-probe-wrong-port-quiet
      quiet:
        - dump: |
            NAME  READY  STATUS  RESTARTS  AGE
            web  1/1  Running  0  1h

  - id: custom-dns-policy
    title: >-
      dnsPolicy {{ policy }} sends the pod's lookups to {{ servers or 'the node' }}, which cannot resolve Service
      names
    severity: error
    role: suspect
    confidence: medium
    check: custom-dns
    explains:
      - via: object
        rules: [dns-timeout, dns-refused, dns-no-such-host, dns-server-failure, database-unreachable]
    explanation: >-
      The pod does not use the cluster's DNS, and it fails to resolve or reach what it depends on.
    remedy: >-
      Remove dnsPolicy and dnsConfig from the template of {{ workload }}, or list the cluster's DNS address first.
    examples:
      fires:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {dnsPolicy: None, dnsConfig: {nameservers: [192.0.2.53]}}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}}}
      quiet:
        - dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            spec: {dnsPolicy: ClusterFirst}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff}}}
