version: 1
title: Topology spread
release: '1.34'
lesson:
  summary: A spread constraint keeps the counts in each zone level. It also counts zones that the pods can never enter.
nodeGroups:
  - { name: east, count: 3, allocatable: &size { cpu: 4, memory: 16Gi }, zones: [zone-a] }
  - { name: west, count: 1, allocatable: *size, zones: [zone-b] }
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 0
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: topology.kubernetes.io/zone
              whenUnsatisfiable: DoNotSchedule
              labelSelector: { matchLabels: { app: web } }
          containers:
            - { name: web, image: example.com/web:1.0, resources: { requests: { cpu: 250m, memory: 256Mi } } }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: blog }
    spec:
      replicas: 0
      selector: { matchLabels: { app: blog } }
      template:
        metadata: { labels: { app: blog } }
        spec:
          containers:
            - { name: blog, image: example.com/blog:1.0, resources: { requests: { cpu: 250m, memory: 256Mi } } }
steps:
  - heading: Spreading by default is loose
    run: kubectl scale deployment blog --replicas=12
    say: >-
      A **zone** is a group of nodes that can fail together, such as one data centre. The scheduler spreads replicas
      without being asked, but only as one score among several. The zone with more nodes gets more `blog` pods.
    expect: [{ pods: app=blog, placed: 12, mostInZone: { min: 7 } }]

  - heading: A constraint is strict
    run: kubectl scale deployment web --replicas=8
    say: >-
      `web` has a **topology spread constraint** over zones. The **skew** is the count in a zone minus the count in the
      emptiest zone. With `maxSkew: 1` and `DoNotSchedule`, a node is filtered out if the pod would take the skew above 1.
    show: { pod: app=web }
    expect: [{ pods: app=web, placed: 8, mostInZone: 4 }]

  - heading: A new zone, for others
    apply:
      - apiVersion: v1
        kind: Node
        metadata:
          name: gpu-1
          labels: { kubernetes.io/hostname: gpu-1, topology.kubernetes.io/zone: zone-c }
        spec:
          taints: [{ key: gpu, effect: NoSchedule }]
        status:
          allocatable: { cpu: '8', memory: 32Gi, pods: '110' }
    say: Another team adds a node in a third zone, and taints it so that only their pods go there.
    show: { nodes: [gpu-1] }
    predict:
      question: '`web` grows from 8 to 12. The old zones have plenty of room. Where do the four new pods go?'
      choices: [Two to each old zone, To gpu-1, Nowhere]
      answer: 3

  - heading: The empty zone sets the floor
    run: kubectl scale deployment web --replicas=12
    say: >-
      By default a tainted node still counts as a place to spread to. `zone-c` has 0 pods, so no other zone may go above
      1, and the taint keeps `zone-c` at 0. A change to someone else's node has frozen `web`.
    show: { pod: app=web }
    expect: [{ pods: app=web, pending: 4, message: "4 node(s) didn't match pod topology spread constraints" }]

  - heading: Your turn
    say: Get all 12 `web` pods running, still spread over the two old zones, and leave the other team's node to them.
    challenge:
      goals:
        - { title: 12 web pods run, pods: app=web, placed: 12, pending: 0 }
        - { title: No zone has more than 8, pods: app=web, mostInZone: { max: 8 } }
        - { title: Nothing runs on gpu-1, onNodes: kubernetes.io/hostname=gpu-1, placed: 0 }
      hint: >-
        Open **⋯** on `web` and choose **Edit rules**. Under **Spread**, set **Tainted nodes** to **Leave out**.
      solution:
        - |
          kubectl patch deployment web --type=json -p '[{"op":"add","path":"/spec/template/spec/topologySpreadConstraints/0/nodeTaintsPolicy","value":"Honor"}]'
      explanation: >-
        `nodeTaintsPolicy: Honor` counts only the nodes that the pod may use. `ScheduleAnyway` also gets pods running,
        but turns the rule into a mere score.
