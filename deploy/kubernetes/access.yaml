# The router's namespace, and all that it may do there. Keep nothing else in it: the router can read its Secrets.
apiVersion: v1
kind: Namespace
metadata:
  name: xiaowang
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: xiaowang-router, namespace: xiaowang}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: xiaowang-router, namespace: xiaowang}
rules:
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [""]
    resources: [secrets, services, persistentvolumeclaims]
    verbs: [get, create, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: xiaowang-router, namespace: xiaowang}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: xiaowang-router}
subjects:
  - {kind: ServiceAccount, name: xiaowang-router, namespace: xiaowang}
