apiVersion: v1
items:
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: orders
    namespace: shop
    resourceVersion: '4175'
    uid: 3638ea30-73fb-6c40-7a7c-84f1785ca86d
  spec:
    ports:
    - port: 80
      targetPort: 8080
    selector:
      app: orders
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: web
    namespace: shop
    resourceVersion: '4182'
    uid: 5927d22a-560f-eaf1-b26c-3ab077be8b56
  spec:
    ports:
    - port: 80
      targetPort: 8080
    selector:
      app: web
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-03-02T08:00:00Z'
    name: billing
    namespace: shop
    resourceVersion: '4189'
    uid: 4e7e4fe4-205d-5722-3052-9485349e6264
  spec:
    ports:
    - port: 80
      targetPort: 8080
    selector:
      app: biling
kind: ServiceList
