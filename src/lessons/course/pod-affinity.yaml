version: 1
title: Pod affinity and anti-affinity
release: '1.34'
lesson:
  summary: Pods can ask to be near other pods, or away from them. A strict "away" can stop an update dead.
nodeGroups:
  - { name: worker, count: 3, allocatable: { cpu: 4, memory: 16Gi }, zones: [zone-a, zone-b, zone-c] }
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: cache }
    spec:
      replicas: 0
      selector: { matchLabels: { app: cache } }
      template:
        metadata: { labels: { app: cache } }
        spec:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution: &cacheOnNode
                - { topologyKey: kubernetes.io/hostname, labelSelector: { matchLabels: { app: cache } } }
          containers:
            - { name: cache, image: example.com/cache:1.0, resources: { requests: { cpu: 500m, memory: 2Gi } } }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 0
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution: *cacheOnNode
          containers:
            - { name: web, image: example.com/web:1.0, resources: { requests: { cpu: 250m, memory: 256Mi } } }
steps:
  - heading: Away from each other
    run: kubectl scale deployment cache --replicas=2
    say: >-
      The `cache` pods have **anti-affinity** to their own kind: never two on one node, so that one failure cannot take
      both. The rule's **topology key** says what counts as the same place. Here it is the node; it could be the zone.
    show: { pod: app=cache }
    expect: [{ pods: app=cache, placed: 2, mostOnNode: 1 }]

  - heading: Near another pod
    run: kubectl scale deployment web --replicas=6
    say: >-
      The `web` pods have **affinity** to `cache`: they run only on a node that has one. So the third node stays empty,
      although it has the most room.
    show: { pod: app=web }
    expect: [{ pods: app=web, placed: 6, nodes: 2 }]

  - heading: One on every node
    run: kubectl scale deployment cache --replicas=3
    say: A third cache takes the last node. All is well, and every node has room to spare.
    expect: [{ pods: app=cache, placed: 3, nodes: 3 }]
    predict:
      question: The cache is updated to version 2.0. How does the update go?
      choices: [The pods are replaced one by one, All three are replaced at once, It never gets going]
      answer: 3

  - heading: The update is stuck
    run: kubectl set image deployment cache cache=example.com/cache:2.0
    say: >-
      To stay at full strength, a Deployment starts a new pod **before** it stops an old one. The new pod needs a node
      without a cache, and there is none. Each now waits for the other.
    show: { pod: app=cache }
    expect: [{ pods: app=cache, placed: 3, pending: 1, message: "3 node(s) didn't match pod anti-affinity rules" }]

  - heading: Your turn
    say: Get the update to finish, with three caches that are still on separate nodes. There is more than one way.
    challenge:
      goals:
        - { title: Three caches run on separate nodes, pods: app=cache, placed: 3, pending: 0, mostOnNode: 1 }
        - title: All three run version 2.0
          command: kubectl get pods -l app=cache -o jsonpath='{.items[*].spec.containers[0].image}'
          prints: example.com/cache:2.0 example.com/cache:2.0 example.com/cache:2.0
      hint: >-
        The new pod needs a free node. Add a fourth with a lane's **+**. Or, at no cost, let an old pod stop first: in
        the workload's YAML, set `strategy.rollingUpdate.maxUnavailable` to 1.
      solution:
        - |
          kubectl patch deployment cache -p '{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}'
      explanation: With required anti-affinity, keep one more node than replicas, or allow one pod to be unavailable.
