apiVersion: apps/v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: search
    namespace: shop
    resourceVersion: '4112'
    uid: 06a943c5-9f33-a34b-b592-4aaf72cd2995
  spec:
    replicas: 2
  status:
    availableReplicas: 1
    readyReplicas: 1
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: mailer
    namespace: shop
    resourceVersion: '4119'
    uid: 99bb411b-44b7-a108-4ac2-5aaf1169fb8e
  spec:
    replicas: 1
  status:
    availableReplicas: 0
    readyReplicas: 0
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: gallery
    namespace: shop
    resourceVersion: '4126'
    uid: 2767cc3e-de75-92a4-7bd6-657e3799565c
  spec:
    replicas: 1
  status:
    availableReplicas: 0
    readyReplicas: 0
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: orders
    namespace: shop
    resourceVersion: '4133'
    uid: 12c500ed-0b78-7910-5fb4-6af0f246be87
  spec:
    replicas: 2
  status:
    availableReplicas: 0
    readyReplicas: 0
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: reports
    namespace: shop
    resourceVersion: '4140'
    uid: a8445719-836f-2d5e-8b51-986410e14728
  spec:
    replicas: 1
  status:
    availableReplicas: 0
    readyReplicas: 0
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: cart
    namespace: shop
    resourceVersion: '4147'
    uid: 54013ba6-9c19-6820-e568-01f1ef5aad54
  spec:
    replicas: 1
  status:
    availableReplicas: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: web
    namespace: shop
    resourceVersion: '4154'
    uid: 2567a5ec-9705-eb7a-c2c9-84033e06189d
  spec:
    replicas: 2
  status:
    availableReplicas: 2
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: billing
    namespace: shop
    resourceVersion: '4161'
    uid: 8efdd107-5659-5e9a-58dc-3d7fee6f53ee
  spec:
    replicas: 1
  status:
    availableReplicas: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: session
    namespace: shop
    resourceVersion: '4168'
    uid: 21d6f40c-fb51-1982-e442-4e0e250a9557
  spec:
    replicas: 1
  status:
    availableReplicas: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
kind: DeploymentList
