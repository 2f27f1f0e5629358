# The router. It needs the Secret xiaowang-router, which holds its config: see docs/kubernetes.md.
apiVersion: v1
kind: Service
metadata: {name: xiaowang-router, namespace: xiaowang}
spec:
  selector: {app: xiaowang-router}
  publishNotReadyAddresses: true # tenants that it wakes at its start must not wait for a probe
  ports:
    - {name: public, port: 8080}
    - {name: tenants, port: 8724}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: xiaowang-router, namespace: xiaowang}
spec:
  podSelector:
    matchLabels: {app: xiaowang-router}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8080}]
    - ports: [{port: 8724}]
      from:
        - podSelector:
            matchExpressions: [{key: xiaowang.tenant, operator: Exists}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: xiaowang-router, namespace: xiaowang}
spec:
  serviceName: xiaowang-router
  replicas: 1 # it has one SQLite file, and platforms allow one poller
  selector:
    matchLabels: {app: xiaowang-router}
  template:
    metadata:
      labels: {app: xiaowang-router}
    spec:
      serviceAccountName: xiaowang-router
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: router
          image: xiaowang:1
          imagePullPolicy: IfNotPresent
          args: [xiaowang-router]
          envFrom:
            - secretRef: {name: xiaowang-router}
          ports: [{containerPort: 8080}, {containerPort: 8724}]
          readinessProbe:
            httpGet: {path: /health, port: 8080}
          livenessProbe:
            httpGet: {path: /health, port: 8080}
            initialDelaySeconds: 30
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
