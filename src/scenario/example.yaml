version: 1
title: A small shop
release: '1.34'
mode: what-if
objects:
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-1
      labels:
        kubernetes.io/hostname: worker-1
        topology.kubernetes.io/zone: zone-a
        disk: ssd
        node-role.kubernetes.io/compute: 'true'
    status:
      allocatable: { cpu: '4', memory: 16Gi, pods: '110' }
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-2
      labels:
        kubernetes.io/hostname: worker-2
        topology.kubernetes.io/zone: zone-a
        node-role.kubernetes.io/compute: 'true'
    status:
      allocatable: { cpu: '4', memory: 16Gi, pods: '110' }
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-3
      labels:
        kubernetes.io/hostname: worker-3
        topology.kubernetes.io/zone: zone-b
        disk: ssd
        node-role.kubernetes.io/compute: 'true'
    status:
      allocatable: { cpu: '4', memory: 16Gi, pods: '110' }
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-4
      labels:
        kubernetes.io/hostname: worker-4
        topology.kubernetes.io/zone: zone-b
        node-role.kubernetes.io/compute: 'true'
    status:
      allocatable: { cpu: '8', memory: 32Gi, pods: '110' }
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-5
      labels:
        kubernetes.io/hostname: worker-5
        topology.kubernetes.io/zone: zone-c
        node-role.kubernetes.io/compute: 'true'
    status:
      allocatable: { cpu: '4', memory: 16Gi, pods: '110' }
  - apiVersion: v1
    kind: Node
    metadata:
      name: gpu-1
      labels:
        kubernetes.io/hostname: gpu-1
        topology.kubernetes.io/zone: zone-c
        node-role.kubernetes.io/compute: 'true'
    spec:
      taints:
        - { key: dedicated, value: gpu, effect: NoSchedule }
    status:
      allocatable: { cpu: '8', memory: 32Gi, pods: '110', nvidia.com/gpu: '2' }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 18
      selector:
        matchLabels: { app: web }
      template:
        metadata:
          labels: { app: web }
        spec:
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: topology.kubernetes.io/zone
              whenUnsatisfiable: ScheduleAnyway
              labelSelector:
                matchLabels: { app: web }
          containers:
            - name: web
              image: example.com/web:1.0
              resources:
                requests: { cpu: 250m, memory: 512Mi }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: api }
    spec:
      replicas: 10
      selector:
        matchLabels: { app: api }
      template:
        metadata:
          labels: { app: api }
        spec:
          containers:
            - name: api
              image: example.com/api:1.0
              resources:
                requests: { cpu: 400m, memory: 1Gi }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: cache }
    spec:
      replicas: 3
      selector:
        matchLabels: { app: cache }
      template:
        metadata:
          labels: { app: cache }
        spec:
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: topology.kubernetes.io/zone
                  labelSelector:
                    matchLabels: { app: cache }
          containers:
            - name: cache
              image: example.com/cache:1.0
              resources:
                requests: { cpu: 500m, memory: 3Gi }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: search }
    spec:
      replicas: 6
      selector:
        matchLabels: { app: search }
      template:
        metadata:
          labels: { app: search }
        spec:
          affinity:
            nodeAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 50
                  preference:
                    matchExpressions:
                      - { key: disk, operator: In, values: [ssd] }
          containers:
            - name: search
              image: example.com/search:1.0
              resources:
                requests: { cpu: 300m, memory: 1Gi }
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: trainer }
    spec:
      replicas: 3
      selector:
        matchLabels: { app: trainer }
      template:
        metadata:
          labels: { app: trainer }
        spec:
          tolerations:
            - { key: dedicated, value: gpu, effect: NoSchedule }
          containers:
            - name: trainer
              image: example.com/trainer:1.0
              resources:
                requests: { cpu: '2', memory: 8Gi }
                limits: { nvidia.com/gpu: '1' }
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: standard
      annotations: { storageclass.kubernetes.io/is-default-class: 'true' }
    provisioner: disk.csi.example.com
    volumeBindingMode: WaitForFirstConsumer
steps: []
