version: 1
title: Priority and preemption
release: '1.34'
lesson:
  summary: When nothing fits, an important pod may evict less important ones.
nodeGroups:
  - { name: worker, count: 3, allocatable: { cpu: 4, memory: 16Gi }, zones: [zone-a, zone-b, zone-c] }
objects:
  - { apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: { name: important }, value: 1000 }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: batch }
    spec:
      replicas: 12
      selector: { matchLabels: { app: batch } }
      template:
        metadata: { labels: { app: batch } }
        spec:
          containers:
            - { name: batch, image: example.com/batch:1.0, resources: { requests: { cpu: 1, memory: 1Gi } } }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: search }
    spec:
      replicas: 0
      selector: { matchLabels: { app: search } }
      template:
        metadata: { labels: { app: search } }
        spec:
          priorityClassName: important
          containers:
            - { name: search, image: example.com/search:1.0, resources: { requests: { cpu: 3, memory: 2Gi } } }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: checkout }
    spec:
      replicas: 0
      selector: { matchLabels: { app: checkout } }
      template:
        metadata: { labels: { app: checkout } }
        spec:
          containers:
            - { name: checkout, image: example.com/checkout:1.0, resources: { requests: { cpu: 2, memory: 2Gi } } }
steps:
  - heading: A full cluster
    say: >-
      Twelve `batch` pods have booked every CPU. Each pod has a **priority**, a number that is 0 unless it names a
      **priority class**. `search` names the class `important`, which is worth 1000.
    show: { heatmap: cpu }
    expect: [{ pods: app=batch, placed: 12 }]
    predict:
      question: One search pod of 3 CPUs arrives. How many batch pods lose their place?
      choices: [None. It has to wait, One on each node, Three on one node, All four on one node]
      answer: 3

  - heading: Preemption
    run: kubectl scale deployment search --replicas=1
    say: >-
      No node fits, so the scheduler looks for one where evicting pods of **lower** priority would help, and evicts as
      few as it can. This is **preemption**. The victims' replacements are Pending.
    show: { pod: app=search }
    expect:
      - { pods: app=search, placed: 1 }
      - { pods: app=batch, pending: 3 }

  - heading: Equals do not evict each other
    run: kubectl scale deployment checkout --replicas=2
    say: >-
      `checkout` earns the money, but nobody told the cluster. Its priority is 0, like that of `batch`, so it waits. The
      end of the message says that preemption was tried and found nothing to evict.
    show: { pod: app=checkout }
    expect: [{ pods: app=checkout, pending: 2, message: No preemption victims found }]

  - heading: Your turn
    say: Get both `checkout` pods running, on these nodes. `search` must go on, and `batch` should keep whatever is left.
    challenge:
      goals:
        - { title: Two checkout pods run, pods: app=checkout, placed: 2, pending: 0 }
        - { title: The search pod runs, pods: app=search, placed: 1 }
        - { title: Batch runs 5 pods and has 7 waiting, pods: app=batch, placed: 5, pending: 7 }
      hint: Open **⋯** on `checkout`, choose **Edit rules**, and give it a priority class.
      solution:
        - |
          kubectl patch deployment checkout -p '{"spec":{"template":{"spec":{"priorityClassName":"important"}}}}'
      explanation: >-
        Priorities let low-value work soak up spare room and give it back on demand. Set them before the day that you
        need them.
