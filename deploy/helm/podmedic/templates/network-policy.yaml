{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $bundledRedis := not .Values.redis.existingSecret -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "podmedic.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "podmedic.botSelector" . | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  {{- with $policy.from }}
  ingress:
    - from: {{- toYaml . | nindent 8 }}
      ports: [{ port: http }]
  {{- end }}
  {{- with $policy.egress }}
  egress: {{- toYaml . | nindent 4 }}
    {{- if $bundledRedis }}
    - to:
        - podSelector:
            matchLabels: {{- include "podmedic.redisSelector" $ | nindent 14 }}
      ports: [{ port: 6379 }]
    {{- end }}
  {{- end }}
{{- if $bundledRedis }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "podmedic.redisMetadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "podmedic.redisSelector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {{- include "podmedic.botSelector" . | nindent 14 }}
      ports: [{ port: redis }]
{{- end }}
{{- end }}
