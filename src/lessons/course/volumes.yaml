version: 1
title: Zonal volumes
release: '1.34'
lesson:
  summary: A cloud disk lives in one zone. From the moment that it is made, so does its pod.
nodeGroups:
  - { name: worker, count: 3, allocatable: { cpu: 4, memory: 16Gi }, zones: [zone-a, zone-b, zone-c] }
objects:
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: { name: zonal }
    provisioner: disk.csi.example.com
    volumeBindingMode: WaitForFirstConsumer
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: { name: db }
    spec:
      replicas: 0
      selector: { matchLabels: { app: db } }
      template:
        metadata: { labels: { app: db } }
        spec:
          containers:
            - { name: db, image: example.com/db:1.0, resources: { requests: { cpu: 1, memory: 4Gi } } }
      volumeClaimTemplates:
        - metadata: { name: data }
          spec: { storageClassName: zonal, accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 3
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          containers:
            - { name: web, image: example.com/web:1.0, resources: { requests: { cpu: 250m, memory: 256Mi } } }
steps:
  - heading: The disk follows the pod
    run: kubectl scale statefulset db --replicas=3
    say: >-
      Each `db` pod has a **claim** for a disk of its own. With `WaitForFirstConsumer`, the scheduler first picks a node,
      and the disk, or **volume**, is then made in that node's zone.
    look: kubectl get pvc -o custom-columns=CLAIM:.metadata.name,STATUS:.status.phase
    expect: [{ pods: app=db, placed: 3, zones: 3 }]
    predict:
      question: '`worker-1`, the only node in `zone-a`, is drained. The other two have lots of room. Which of its pods find a new node?'
      choices: [Both, Only the web pod, Only the db pod]
      answer: 2

  - heading: From then on, the pod follows the disk
    run: kubectl drain worker-1 --ignore-daemonsets
    say: >-
      The `web` pod has no disk and moves freely. The `db` pod comes back with the same claim, and its volume can be
      attached only in `zone-a`. Nothing in the pod's own YAML mentions a zone.
    show: { pod: app=db }
    expect:
      - { pods: app=web, placed: 3 }
      - { pods: app=db, pending: 1, message: "2 node(s) didn't match PersistentVolume's node affinity" }

  - heading: More room does not help
    resize: { nodes: [worker-2], allocatable: { cpu: 16, memory: 64Gi } }
    say: >-
      A larger node in another zone changes nothing. The rule is written on the volume, as its own node affinity:
    look: |
      kubectl get pv -o custom-columns='CLAIM:.spec.claimRef.name,ZONE:.spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].values[0]'
    show: { pod: app=db }
    expect: [{ pods: app=db, pending: 1 }]

  - heading: Your turn
    run: kubectl delete node worker-1
    say: '`worker-1` turns out to be broken for good. Get all three `db` pods running again, with their data.'
    challenge:
      goals:
        - { title: Three db pods run, pods: app=db, placed: 3 }
        - {
            title: One of them is with its disk in zone-a,
            pods: app=db,
            onNodes: topology.kubernetes.io/zone=zone-a,
            placed: 1,
          }
      hint: The disk is still in `zone-a`, which now has no node. Choose **New zone**, name it `zone-a`, and add a node with its **+**.
      solution:
        - apply:
            - apiVersion: v1
              kind: Node
              metadata:
                name: worker-4
                labels: { kubernetes.io/hostname: worker-4, topology.kubernetes.io/zone: zone-a }
              status:
                allocatable: { cpu: '4', memory: 16Gi, pods: '110' }
      explanation: Keep spare room in every zone that holds a volume. Deleting the claim would also free the pod, and lose its data.
