version: 1
title: Selectors and node affinity
release: '1.34'
lesson:
  summary: Labels describe nodes. A pod can insist on a label, or merely prefer it.
nodeGroups:
  - {
      name: fast,
      count: 2,
      allocatable: &size { cpu: 4, memory: 16Gi },
      zones: [zone-a, zone-b],
      labels: { disk: ssd },
    }
  - { name: slow, count: 2, allocatable: *size, zones: [zone-a, zone-b], labels: { disk: hdd } }
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: db }
    spec:
      replicas: 0
      selector: { matchLabels: { app: db } }
      template:
        metadata: { labels: { app: db } }
        spec:
          nodeSelector: { disk: ssd }
          containers:
            - { name: db, image: example.com/db:1.0, resources: { requests: { cpu: 2, memory: 4Gi } } }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: index }
    spec:
      replicas: 0
      selector: { matchLabels: { app: index } }
      template:
        metadata: { labels: { app: index } }
        spec:
          affinity:
            nodeAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  preference: { matchExpressions: [{ key: disk, operator: In, values: [ssd] }] }
          containers:
            - { name: index, image: example.com/index:1.0, resources: { requests: { cpu: 1, memory: 1Gi } } }
steps:
  - heading: A selector insists
    run: kubectl scale deployment db --replicas=2
    say: >-
      A **label** is a key and a value on a node, such as `disk=ssd`. The `db` pods have a **node selector** for that
      label, so every other node is filtered out.
    show: { pod: app=db, groupBy: disk }
    expect: [{ title: Both db pods are on SSD nodes, pods: app=db, onNodes: disk=ssd, placed: 2 }]
    predict:
      question: Six `index` pods of 1 CPU only **prefer** SSDs. The SSD nodes have 4 CPUs left. What happens to the last two?
      choices: [They stay Pending, They go to the slow nodes, They push a db pod out]
      answer: 2

  - heading: A preference gives way
    run: kubectl scale deployment index --replicas=6
    say: >-
      **Node affinity** is a richer selector, and can be required or preferred. A preference filters nothing. It
      adds points to matching nodes, and once those are full the pods go elsewhere.
    show: { pod: app=index }
    expect:
      - { title: Four index pods are on SSD nodes, pods: app=index, onNodes: disk=ssd, placed: 4 }
      - { pods: app=index, pending: 0 }
    predict:
      question: Someone removes `disk=ssd` from `fast-2`. What happens to the db pod that runs there?
      choices: [It is evicted, It moves to fast-1, Nothing]
      answer: 3

  - heading: Rules are checked once
    run: kubectl label node fast-2 disk-
    say: >-
      Nothing moves. A selector is checked when a pod is placed, and never again. The mistake stays hidden until the
      pod has to be replaced.
    show: { nodes: [fast-2] }
    expect: [{ pods: app=db, placed: 2, newlyPlaced: 0 }]

  - heading: Weeks later
    run: kubectl delete pod -l app=db --field-selector spec.nodeName=fast-2
    say: >-
      The pod is deleted, and its replacement fits nowhere. Read the message as a sum: three nodes lack the label, and
      the one that has it is full.
    show: { pod: app=db }
    expect:
      - pods: app=db
        pending: 1
        message: [1 Insufficient cpu, "3 node(s) didn't match Pod's node affinity/selector"]

  - heading: Your turn
    say: Get both `db` pods running, on machines that really have an SSD. Those are `fast-1` and `fast-2`.
    challenge:
      goals:
        - {
            title: Two db pods run on the fast nodes,
            pods: app=db,
            onNodes: 'kubernetes.io/hostname in (fast-1,fast-2)',
            placed: 2,
          }
        - { title: Both are on nodes labelled disk=ssd, pods: app=db, onNodes: disk=ssd, placed: 2 }
        - { title: Six index pods run, pods: app=index, placed: 6 }
      hint: Drag `fast-2` back into the `ssd` lane. That sets its label.
      solution:
        - kubectl label node fast-2 disk=ssd
      explanation: A Pending pod is tried again when a node changes, so fixing the label is enough.
