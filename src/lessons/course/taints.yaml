version: 1
title: Taints and tolerations
release: '1.34'
lesson:
  summary: A taint is a node's "keep out" sign, and a toleration is a pod's pass. A pass is not an invitation.
nodeGroups:
  - { name: worker, count: 2, allocatable: &size { cpu: 4, memory: 16Gi }, zones: [zone-a, zone-b] }
  - { name: reserved, count: 1, allocatable: *size, zones: [zone-c], labels: { team: payments } }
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
            - { name: web, image: example.com/web:1.0, resources: { requests: { cpu: 250m, memory: 256Mi } } }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: payments }
    spec:
      replicas: 0
      selector: { matchLabels: { app: payments } }
      template:
        metadata: { labels: { app: payments } }
        spec:
          tolerations:
            - { key: team, value: payments, effect: NoSchedule }
          containers:
            - { name: payments, image: example.com/payments:1.0, resources: { requests: { cpu: 250m, memory: 256Mi } } }
steps:
  - heading: A node for one team
    say: >-
      The payments team has bought `reserved-1`, but the scheduler does not know that, and has put `web` pods on it. A
      **taint** is a mark on a node that keeps pods away.
    show: { nodes: [reserved-1] }
    expect: &twoGuests [{ title: Two web pods are on reserved-1, pods: app=web, onNodes: team=payments, placed: 2 }]
    predict:
      question: We give the node a taint with the effect `NoSchedule`. What happens to the two web pods on it?
      choices: [They are evicted, They stay]
      answer: 2

  - heading: NoSchedule stops newcomers
    run: kubectl taint node reserved-1 team=payments:NoSchedule
    say: |
      They stay. A taint has one of three effects:

      - `NoSchedule` turns new pods away.
      - `PreferNoSchedule` only costs the node points.
      - `NoExecute` turns new pods away, and evicts those that run.
    show: { nodes: [reserved-1] }
    expect: *twoGuests

  - heading: New pods keep out
    run: kubectl rollout restart deployment web
    say: >-
      A restart replaces every `web` pod, and the new ones are turned away from `reserved-1`. The `payments` pods have a
      **toleration**: a line in the pod that names this taint, and lets it pass.
    show: { pod: app=web }
    expect: [{ title: No web pod is on reserved-1, pods: app=web, onNodes: team=payments, placed: 0 }]
    predict:
      question: Six payments pods start. Where do they go?
      choices: [All to reserved-1, To all three nodes]
      answer: 2

  - heading: A toleration does not attract
    run: kubectl scale deployment payments --replicas=6
    say: >-
      A toleration says "I may go there", not "I want to". To these pods `reserved-1` is one node among three, so they
      spread as usual.
    show: { pod: app=payments }
    expect: [{ pods: app=payments, placed: 6, nodes: 3 }]

  - heading: NoExecute clears a node
    run: kubectl taint node worker-2 maintenance:NoExecute
    say: >-
      This taint evicts every pod that does not tolerate it. The payments pods go too, since their toleration is for
      another taint. Kubernetes itself uses `NoExecute` when a node stops answering.
    show: { nodes: [worker-2], heatmap: change }
    expect: [{ title: worker-2 is empty, onNodes: kubernetes.io/hostname=worker-2, placed: 0 }]

  - heading: Your turn
    run: kubectl taint node worker-2 maintenance-
    say: >-
      The maintenance is over. Now make `reserved-1` truly the team's own: all of their pods on it, and nobody else's.
      To test your answer, we restart both workloads on a copy of the cluster.
    challenge:
      trial:
        - kubectl rollout restart deployment web payments
      goals:
        - {
            title: Six payments pods run on reserved-1,
            pods: app=payments,
            onNodes: kubernetes.io/hostname=reserved-1,
            placed: 6,
          }
        - { title: Six web pods run elsewhere, pods: app=web, onNodes: kubernetes.io/hostname!=reserved-1, placed: 6 }
      hint: >-
        The taint keeps others out, but something must pull `payments` in. The node has the label `team=payments`. Open
        **⋯** on the workload, choose **Edit rules**, and add a node selector.
      solution:
        - |
          kubectl patch deployment payments -p '{"spec":{"template":{"spec":{"nodeSelector":{"team":"payments"}}}}}'
      explanation: 'A dedicated node takes all three: a taint to keep others out, a toleration to get in, and a selector to stay in.'
