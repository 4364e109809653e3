# Programs that exit on purpose, so as to start again with a new certificate or configuration.
rules:
  - id: planned-restart
    title: A container restarted on purpose, to load a new certificate or configuration
    severity: info
    role: symptom
    shared: cluster
    kinds: [Pod]
    match:
      in: [log.container, status]
      # OpenShift's library-go, the cert-controller library of Gatekeeper and KEDA, and kube-proxy.
      regex: &exits-on-purpose 'Restart triggered because of file \S+ was (?:created|modified|deleted)|Secrets have been updated; exiting so pod can be restarted|proxy server.s configuration file was updated'
      # An operator quotes the logs of the pods that it looks after.
      unless: &quotes-another 'status_controller\.go|Event\(v1\.ObjectReference'
    # Only if the container came back. Otherwise this would hide whatever keeps it down.
    when: "pod_status in [none, 'Running'] and (ready != false or (restart_count or 0) < 3)"
    replaces: [lease-lost, container-crashed-earlier, container-restarted, container-exits-cleanly, container-crashes]
    explanation: >-
      The program watches its certificate or configuration, and exits when that changes so that the kubelet starts it
      afresh. On its way out it gives up its lease and cancels its requests, which it may log as errors.
    remedy: Nothing needs doing. If it happens often, find out what keeps changing the file or Secret.
    examples:
      fires:
        - 'W0304 12:00:00.000001 1 builder.go:1] Restart triggered because of file /certs/tls.crt was modified'
        - 'INFO cert-rotation Secrets have been updated; exiting so pod can be restarted'
        - '"command failed" err="content of the proxy server''s configuration file was updated"'
      quiet:
        - 'Starting file observer'
        - &keeps-restarting
          dump: |
            kind: Pod
            metadata: {name: web, namespace: shop}
            status:
              phase: Running
              containerStatuses:
              - {name: app, ready: false, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}},
                lastState: {terminated: {exitCode: 0, reason: Completed}}}
            $ kubectl logs web -n shop --previous
            W0304 12:00:00.000001 1 builder.go:1] Restart triggered because of file /certs/tls.crt was modified

  - id: planned-restart-loop
    title: The container keeps restarting itself, because its certificate or configuration keeps changing
    severity: error
    confidence: medium
    kinds: [Pod]
    match:
      in: [log.container, status]
      regex: *exits-on-purpose
      unless: *quotes-another
    when: "reason == 'CrashLoopBackOff' and (restart_count or 0) >= 3"
    replaces: [lease-lost]
    explanation: >-
      The program exits on purpose when a file or Secret that it watches changes. That has happened so often that the
      kubelet now holds it back.
    remedy: Find what keeps rewriting it. Two controllers that both manage one Secret or ConfigMap are the usual reason.
    examples:
      fires:
        - *keeps-restarting
      quiet:
        - 'Starting file observer'
