version: 1
title: Rollouts and scale-down
release: '1.34'
lesson:
  summary: A spread constraint judges each new pod. Updates and scale-downs remove pods, and nobody judges that.
nodeGroups:
  - { name: east, count: 3, allocatable: &size { cpu: 4, memory: 16Gi }, zones: [zone-a] }
  - { name: west, count: 1, allocatable: *size, zones: [zone-b] }
  - { name: north, count: 1, allocatable: *size, zones: [zone-c] }
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 18
      strategy: { rollingUpdate: { maxSurge: 100%, maxUnavailable: 0 } }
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
            - { name: web, image: example.com/web:1.0, resources: { requests: { cpu: 100m, memory: 128Mi } } }
steps:
  - heading: Level to begin with
    say: >-
      `web` has a strict spread constraint: no zone may get more than one pod ahead of another. Each zone has six, though
      `zone-a` has three nodes to share them.
    expect: [{ pods: app=web, placed: 18, mostInZone: 6 }]
    predict:
      question: The evening is quiet, and `web` is scaled down to 5. How many are left in `zone-a`?
      choices: [One or two. The constraint holds, Three, All five]
      answer: 3

  - heading: Scale-down knows no zones
    run: kubectl scale deployment web --replicas=5
    say: >-
      The scheduler has no say in which pods **go**. The Deployment's controller picks them, starting with those on the
      most crowded nodes. The lone nodes of `zone-b` and `zone-c` had six each, so they lose everything.
    show: { heatmap: change }
    expect: [{ pods: app=web, placed: 5, zones: 1 }]
    predict:
      question: >-
        A **rollout** replaces every pod. This one starts five new pods, each under the constraint, and then stops the
        old ones. How many end up in `zone-a`?
      choices: [None, One or two, All five]
      answer: 1

  - heading: Old pods count too
    run: kubectl rollout restart deployment web
    say: >-
      The constraint counts **old and new pods together**. With five old pods there, `zone-a` looks crowded, so no new
      pod may enter it. Then the old ones leave. Every decision kept the rule, and the result breaks it.
    show: { pod: app=web, heatmap: pods }
    expect: [{ pods: app=web, newlyPlaced: 5, zones: 2 }]

  - heading: Your turn
    say: >-
      Make every rollout end level. To test your answer, we scale a copy of the cluster to 18, back to 5, and roll it
      out, as above.
    challenge:
      trial:
        - kubectl scale deployment web --replicas=18
        - kubectl scale deployment web --replicas=5
        - kubectl rollout restart deployment web
      goals:
        - { title: 'The five pods end as 2, 2 and 1', pods: app=web, placed: 5, zones: 3, mostInZone: 2 }
      hint: >-
        Each version's pods carry their own `pod-template-hash` label. Open **⋯** on `web`, edit its YAML, and add
        `matchLabelKeys: [pod-template-hash]` beside `maxSkew`.
      solution:
        - |
          kubectl patch deployment web --type=json -p '[{"op":"add","path":"/spec/template/spec/topologySpreadConstraints/0/matchLabelKeys","value":["pod-template-hash"]}]'
      explanation: >-
        Now each version counts only its own pods. Scale-down can still skew the zones,
        but the next rollout now levels them.
