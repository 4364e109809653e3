apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-04T10:12:04Z'
    labels:
      app: search
    name: search-7c9d6b8f54-q7x2m
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: search-7c9d6b8f54
    resourceVersion: '4007'
    uid: 17739e02-f3f8-cc63-9741-d3df3c9ab5b8
  spec:
    containers:
    - image: registry.example.com/shop/search:1.9.0
      name: search
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-b
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T10:12:04Z'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    containerStatuses:
    - name: search
      ready: false
      restartCount: 0
      state:
        waiting:
          message: 'failed to pull and unpack image "registry.example.com/shop/search:1.9.0": failed to
            do request: dial tcp: lookup registry.example.com on 192.0.2.53:53: read udp 192.0.2.12:41822->192.0.2.53:53:
            i/o timeout'
          reason: ErrImagePull
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-04T10:14:31Z'
    labels:
      app: mailer
    name: mailer-5f8b7d9c66-w4kzt
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: mailer-5f8b7d9c66
    resourceVersion: '4014'
    uid: 17d88c64-ffde-f434-2622-513dd3de913c
  spec:
    containers:
    - image: registry.example.com/shop/mailer:1.9.0
      name: mailer
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-b
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T10:14:31Z'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    containerStatuses:
    - name: mailer
      ready: false
      restartCount: 0
      state:
        waiting:
          message: 'failed to pull and unpack image "registry.example.com/shop/mailer:1.9.0": failed to
            do request: dial tcp: lookup registry.example.com on 192.0.2.53:53: read udp 192.0.2.12:41822->192.0.2.53:53:
            i/o timeout'
          reason: ErrImagePull
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-04T10:21:10Z'
    labels:
      app: gallery
    name: gallery-6b4f9c7d85-n8rvd
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: gallery-6b4f9c7d85
    resourceVersion: '4021'
    uid: 8250211f-fb85-aa97-931a-6cf481f8c73f
  spec:
    containers:
    - image: registry.example.com/shop/gallery:1.9.0
      name: gallery
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-b
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T10:21:10Z'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    containerStatuses:
    - name: gallery
      ready: false
      restartCount: 0
      state:
        waiting:
          message: 'failed to pull and unpack image "registry.example.com/shop/gallery:1.9.0": failed
            to do request: dial tcp: lookup registry.example.com on 192.0.2.53:53: read udp 192.0.2.12:41822->192.0.2.53:53:
            i/o timeout'
          reason: ErrImagePull
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-04T10:12:04Z'
    labels:
      app: search
    name: search-7c9d6b8f54-h5jpl
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: search-7c9d6b8f54
    resourceVersion: '4028'
    uid: 13d2ce65-7fda-bb1a-ba41-6cee442a1586
  spec:
    containers:
    - image: registry.example.com/shop/search:1.9.0
      name: search
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-a
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T10:12:19Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - name: search
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: '2026-03-04T10:12:19Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-04T10:24:40Z'
    labels:
      app: orders
    name: orders-8d5c7b6f49-m2xvq
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: orders-8d5c7b6f49
    resourceVersion: '4035'
    uid: 59966cc5-cd4c-4f5d-70fb-93b28dcf0c97
  spec:
    containers:
    - image: registry.example.com/shop/orders:2.0.0
      name: orders
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-a
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T10:24:40Z'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-03-04T10:38:06Z'
          reason: Error
          startedAt: '2026-03-04T10:38:02Z'
      name: orders
      ready: false
      restartCount: 7
      state:
        waiting:
          reason: CrashLoopBackOff
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-04T10:24:40Z'
    labels:
      app: orders
    name: orders-8d5c7b6f49-t9cfw
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: orders-8d5c7b6f49
    resourceVersion: '4042'
    uid: a5b1851d-9b5c-ad25-8b33-709814338f88
  spec:
    containers:
    - image: registry.example.com/shop/orders:2.0.0
      name: orders
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-c
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T10:24:40Z'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-03-04T10:39:15Z'
          reason: Error
          startedAt: '2026-03-04T10:39:11Z'
      name: orders
      ready: false
      restartCount: 7
      state:
        waiting:
          reason: CrashLoopBackOff
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-04T09:55:00Z'
    labels:
      app: reports
    name: reports-9b7c5d4f68-z6bhs
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: reports-9b7c5d4f68
    resourceVersion: '4049'
    uid: 091b82b3-de6b-fe83-1347-b54d3456ce85
  spec:
    containers:
    - image: registry.example.com/shop/reports:1.8.2
      name: reports
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 256Mi
    nodeName: node-a
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T10:38:41Z'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 137
          finishedAt: '2026-03-04T10:38:41Z'
          reason: OOMKilled
          startedAt: '2026-03-04T10:36:50Z'
      name: reports
      ready: false
      restartCount: 5
      state:
        waiting:
          reason: CrashLoopBackOff
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    labels:
      app: cart
    name: cart-4d8f6b9c72-k4wpn
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: cart-4d8f6b9c72
    resourceVersion: '4056'
    uid: fceb615e-c6ce-0e6c-cdea-b28e834a8b8d
  spec:
    containers:
    - image: registry.example.com/shop/cart:1.8.2
      name: cart
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-c
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T09:31:27Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 255
          finishedAt: '2026-03-04T09:31:07Z'
          reason: Unknown
          startedAt: '2026-03-02T08:00:00Z'
      name: cart
      ready: true
      restartCount: 1
      state:
        running:
          startedAt: '2026-03-04T09:31:27Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    labels:
      app: web
    name: web-6c7b8d5f94-r5tqx
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-6c7b8d5f94
    resourceVersion: '4063'
    uid: a5ef6191-d503-cb45-1264-bdd3a84afd7a
  spec:
    containers:
    - image: registry.example.com/shop/web:1.8.2
      name: web
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-c
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T09:31:28Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 255
          finishedAt: '2026-03-04T09:31:08Z'
          reason: Unknown
          startedAt: '2026-03-02T08:00:00Z'
      name: web
      ready: true
      restartCount: 1
      state:
        running:
          startedAt: '2026-03-04T09:31:28Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    labels:
      app: billing
    name: billing-7f6d9b4c58-d2lmv
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: billing-7f6d9b4c58
    resourceVersion: '4070'
    uid: b70d0176-a56c-329c-7417-24319ac35a41
  spec:
    containers:
    - image: registry.example.com/shop/billing:1.8.2
      name: billing
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-c
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T09:31:28Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 255
          finishedAt: '2026-03-04T09:31:08Z'
          reason: Unknown
          startedAt: '2026-03-02T08:00:00Z'
      name: billing
      ready: true
      restartCount: 1
      state:
        running:
          startedAt: '2026-03-04T09:31:28Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    labels:
      app: session
    name: session-5b9c8f7d46-g7nxc
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: session-5b9c8f7d46
    resourceVersion: '4077'
    uid: 3384267d-e476-116c-bc30-38de6f69405e
  spec:
    containers:
    - image: registry.example.com/shop/session:1.8.2
      name: session
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-c
  status:
    conditions:
    - lastTransitionTime: '2026-03-04T09:31:29Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 255
          finishedAt: '2026-03-04T09:31:09Z'
          reason: Unknown
          startedAt: '2026-03-02T08:00:00Z'
      name: session
      ready: true
      restartCount: 1
      state:
        running:
          startedAt: '2026-03-04T09:31:29Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    labels:
      app: web
    name: web-6c7b8d5f94-b8zjh
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-6c7b8d5f94
    resourceVersion: '4084'
    uid: f6dce8f9-5fbb-2ae9-5399-943206b664e4
  spec:
    containers:
    - image: registry.example.com/shop/web:1.8.2
      name: web
      ports:
      - containerPort: 8080
      resources:
        limits:
          memory: 512Mi
    nodeName: node-a
  status:
    conditions:
    - lastTransitionTime: '2026-03-02T08:00:00Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - name: web
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: '2026-03-02T08:00:00Z'
    phase: Running
kind: PodList
