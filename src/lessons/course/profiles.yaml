version: 1
title: Profiles and weights
release: '1.34'
lesson:
  summary: Scores are a weighted vote. Change the weights, and the same pods spread out or pack together.
nodeGroups:
  - { name: worker, count: 4, allocatable: { cpu: 4, memory: 16Gi }, zones: [zone-a, zone-b] }
objects:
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
            - { name: web, image: example.com/web:1.0, resources: { requests: { cpu: 500m, memory: 2Gi } } }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: api }
    spec:
      replicas: 6
      selector: { matchLabels: { app: api } }
      template:
        metadata: { labels: { app: api } }
        spec:
          containers:
            - { name: api, image: example.com/api:1.0, resources: { requests: { cpu: 500m, memory: 2Gi } } }
steps:
  - heading: A weighted vote
    say: >-
      Each scoring **plugin** gives a node 0 to 100 points, which are multiplied by the plugin's **weight**. The list of
      plugins and weights is a **profile**. The default one favours empty nodes, and nodes with few copies of the same
      application.
    show: { panel: scheduler }
    expect: [{ placed: 12, nodes: 4, mostOnNode: { max: 4 } }]
    predict:
      question: These pods would fit on two nodes. We switch the resource score from "emptiest wins" to "fullest wins", and restart them. How many nodes do they use?
      choices: [Two, Still four]
      answer: 2

  - profile: { strategy: MostAllocated }
  - heading: Outvoted
    run: kubectl rollout restart deployment web api
    say: >-
      The resource score now likes full nodes, but it has weight 1. Spreading has weight 2, and still pulls the replicas
      apart. Click a few pods: packing decides only where spreading is level.
    show: { pod: app=api }
    expect: [{ placed: 12, nodes: 4 }]

  - heading: What a weight is worth
    say: >-
      Here the same pods are placed on empty nodes under other weights. Packing saves machines, and spreading limits
      what one failure takes down. A weight sets the price of one in terms of the other.
    compare:
      - title: Fullest wins, weight 1
        steps: [mode: what-if, profile: { strategy: MostAllocated }]
        expect: [{ nodes: 4 }]
      - title: Fullest wins, weight 10
        steps: [mode: what-if, profile: { strategy: MostAllocated, weights: { NodeResourcesFit: 10 } }]
        expect: [{ nodes: 2 }]
      - title: Fullest wins, and spreading is off
        steps: [mode: what-if, profile: { strategy: MostAllocated, weights: { PodTopologySpread: 0 } }]
        expect: [{ nodes: 2 }]

  - heading: Your turn
    mode: what-if
    say: >-
      The board is now in **what-if** mode, where every change places all pods afresh. Empty two of the four nodes, so
      that they can be switched off, by changing only the scheduler.
    show: { panel: scheduler }
    challenge:
      goals:
        - { title: 12 pods run on two nodes, placed: 12, nodes: 2 }
        - title: All four nodes are still open to pods
          command: kubectl get nodes --no-headers | grep -v SchedulingDisabled | wc -l
          prints: '4'
      hint: On the **Scheduler** tab, raise the weight of the resource score, or lower that of spreading.
      solution:
        - profile: { strategy: MostAllocated, weights: { NodeResourcesFit: 10 } }
      explanation: >-
        OpenShift's `HighNodeUtilization`, the **Pack** button, does the same with weight 5. On a real cluster a new
        profile affects only new pods.
