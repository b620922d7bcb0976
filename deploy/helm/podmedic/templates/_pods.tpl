{{/* These two meet the restricted Pod Security profile. */}}
{{- define "podmedic.podSecurity" -}}
runAsNonRoot: true
runAsUser: 1000
runAsGroup: 1000
fsGroup: 1000
seccompProfile: { type: RuntimeDefault }
{{- end }}

{{- define "podmedic.containerSecurity" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: { drop: [ALL] }
{{- end }}

{{- define "podmedic.sharedPodSpec" -}}
enableServiceLinks: false
securityContext: {{- include "podmedic.podSecurity" . | nindent 2 }}
{{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" "priorityClassName" }}
{{- with get $.Values $key }}
{{ $key }}: {{ toJson . }}
{{- end }}
{{- end }}
{{- end }}

{{- define "podmedic.redisPassword" -}}
name: REDIS_PASSWORD
valueFrom:
  secretKeyRef:
    name: {{ .Values.redis.bundled.passwordSecret | default (printf "%s-redis" (include "podmedic.name" .)) }}
    key: REDIS_PASSWORD
{{- end }}

{{/* Not empty when the config connects the cluster that the chart is installed in. */}}
{{- define "podmedic.inCluster" -}}
{{- range .Values.config.clusters }}{{ if .inCluster }}true{{ end }}{{ end -}}
{{- end }}
