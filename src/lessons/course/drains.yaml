version: 1
title: Drains and budgets
release: '1.34'
lesson:
  summary: A drain empties a node for maintenance. A disruption budget stops it before it takes too much down.
nodeGroups:
  - { name: worker, count: 3, allocatable: { cpu: 4, memory: 16Gi }, zones: [zone-a, zone-b, zone-c] }
objects:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: { name: db }
    spec:
      replicas: 3
      selector: { matchLabels: { app: db } }
      template:
        metadata: { labels: { app: db } }
        spec:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - { topologyKey: kubernetes.io/hostname, labelSelector: { matchLabels: { app: db } } }
          containers:
            - { name: db, image: example.com/db:1.0, resources: { requests: { cpu: 500m, memory: 2Gi } } }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 6
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          containers:
            - { name: web, image: example.com/web:1.0, resources: { requests: { cpu: 250m, memory: 256Mi } } }
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: { name: db }
    spec:
      maxUnavailable: 1
      selector: { matchLabels: { app: db } }
steps:
  - heading: A cordon closes the door
    run: kubectl cordon worker-1
    say: >-
      Each node is due for a new kernel. A **cordon** closes a node to new pods, and leaves those that run there alone.
    show: { nodes: [worker-1] }
    expect: [{ title: worker-1 still has its three pods, onNodes: kubernetes.io/hostname=worker-1, placed: 3 }]

  - heading: A drain empties the node
    run: kubectl drain worker-1 --ignore-daemonsets
    say: >-
      A **drain** cordons a node and evicts its pods. The `web` pods are replaced on other nodes. The `db` pods must not
      share a node, so the third has nowhere to go.
    show: { pod: app=db, heatmap: change }
    expect:
      - { pods: app=web, placed: 6, nodes: 2 }
      - { pods: app=db, placed: 2, pending: 1 }

  - heading: The budget is spent
    say: >-
      The database needs two of its three pods. Its **PodDisruptionBudget** says so: at most one may be unavailable. One
      is, so no more disruptions are allowed.
    look: kubectl get pdb
    show: { heatmap: pods }
    predict:
      question: In a hurry, you drain `worker-2` as well. What happens?
      choices: [The database drops to one pod, The drain is refused and nothing changes, The drain gets halfway]
      answer: 3

  - heading: Stuck halfway
    run: kubectl drain worker-2 --ignore-daemonsets --timeout=1m
    say: >-
      The node is cordoned and its `web` pods are gone, but the eviction of the `db` pod is refused until the drain
      times out. The budget has done its job. This is why cluster upgrades hang.
    show: { nodes: [worker-2] }
    expect:
      - { title: The drain times out, error: global timeout reached }
      - { pods: app=db, placed: 2 }

  - heading: Your turn
    say: '`worker-1` has its new kernel. Now empty `worker-2`, with two database pods running and the budget as it is.'
    challenge:
      goals:
        - { title: worker-2 is empty, onNodes: kubernetes.io/hostname=worker-2, placed: 0 }
        - { title: At least two db pods run, pods: app=db, placed: { min: 2 } }
        - title: The budget still allows only one to be down
          command: kubectl get pdb db -o jsonpath='max={.spec.maxUnavailable};'
          prints: max=1;
      hint: The waiting db pod needs a node. Choose **Uncordon** under **⋯** on `worker-1`, then drain `worker-2` again.
      solution:
        - kubectl uncordon worker-1
        - kubectl drain worker-2 --ignore-daemonsets
      explanation: >-
        Go one node at a time, and uncordon each before the next. A budget holds back only evictions: it cannot stop a
        crash, or `kubectl delete pod`.
