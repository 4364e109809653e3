apiVersion: v1
items:
- apiVersion: v1
  count: 7
  firstTimestamp: '2026-03-04T10:12:04Z'
  involvedObject:
    fieldPath: spec.containers{search}
    kind: Pod
    name: search-7c9d6b8f54-q7x2m
    namespace: shop
    uid: 17739e02-f3f8-cc63-9741-d3df3c9ab5b8
  kind: Event
  lastTimestamp: '2026-03-04T10:40:04Z'
  message: 'failed to pull and unpack image "registry.example.com/shop/search:1.9.0": failed to do request:
    dial tcp: lookup registry.example.com on 192.0.2.53:53: read udp 192.0.2.12:41822->192.0.2.53:53:
    i/o timeout'
  metadata:
    name: search-7c9d6b8f54-q7x2m.1
    namespace: shop
  reason: Failed
  type: Warning
- apiVersion: v1
  count: 7
  firstTimestamp: '2026-03-04T10:14:31Z'
  involvedObject:
    fieldPath: spec.containers{mailer}
    kind: Pod
    name: mailer-5f8b7d9c66-w4kzt
    namespace: shop
    uid: 17d88c64-ffde-f434-2622-513dd3de913c
  kind: Event
  lastTimestamp: '2026-03-04T10:40:31Z'
  message: 'failed to pull and unpack image "registry.example.com/shop/mailer:1.9.0": failed to do request:
    dial tcp: lookup registry.example.com on 192.0.2.53:53: read udp 192.0.2.12:41822->192.0.2.53:53:
    i/o timeout'
  metadata:
    name: mailer-5f8b7d9c66-w4kzt.2
    namespace: shop
  reason: Failed
  type: Warning
- apiVersion: v1
  count: 7
  firstTimestamp: '2026-03-04T10:21:10Z'
  involvedObject:
    fieldPath: spec.containers{gallery}
    kind: Pod
    name: gallery-6b4f9c7d85-n8rvd
    namespace: shop
    uid: 8250211f-fb85-aa97-931a-6cf481f8c73f
  kind: Event
  lastTimestamp: '2026-03-04T10:40:10Z'
  message: 'failed to pull and unpack image "registry.example.com/shop/gallery:1.9.0": failed to do request:
    dial tcp: lookup registry.example.com on 192.0.2.53:53: read udp 192.0.2.12:41822->192.0.2.53:53:
    i/o timeout'
  metadata:
    name: gallery-6b4f9c7d85-n8rvd.3
    namespace: shop
  reason: Failed
  type: Warning
- apiVersion: v1
  count: 71
  firstTimestamp: '2026-03-04T10:25:02Z'
  involvedObject:
    fieldPath: spec.containers{orders}
    kind: Pod
    name: orders-8d5c7b6f49-m2xvq
    namespace: shop
    uid: 59966cc5-cd4c-4f5d-70fb-93b28dcf0c97
  kind: Event
  lastTimestamp: '2026-03-04T10:41:20Z'
  message: Back-off restarting failed container orders
  metadata:
    name: orders-8d5c7b6f49-m2xvq.4
    namespace: shop
  reason: BackOff
  type: Warning
- apiVersion: v1
  count: 71
  firstTimestamp: '2026-03-04T10:25:02Z'
  involvedObject:
    fieldPath: spec.containers{orders}
    kind: Pod
    name: orders-8d5c7b6f49-t9cfw
    namespace: shop
    uid: a5b1851d-9b5c-ad25-8b33-709814338f88
  kind: Event
  lastTimestamp: '2026-03-04T10:41:20Z'
  message: Back-off restarting failed container orders
  metadata:
    name: orders-8d5c7b6f49-t9cfw.5
    namespace: shop
  reason: BackOff
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-03-04T09:31:05Z'
  involvedObject:
    kind: Node
    name: node-c
    uid: 0dc7273a-f873-576d-6a28-43ffbadf7eea
  kind: Event
  lastTimestamp: '2026-03-04T09:31:05Z'
  message: 'Node node-c has been rebooted, boot id: 5d1c'
  metadata:
    name: node-c.6
    namespace: shop
  reason: Rebooted
  type: Warning
kind: EventList
