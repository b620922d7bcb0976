{{/* Short enough for a StatefulSet's revision label, with "-redis" after it. */}}
{{- define "podmedic.name" -}}
{{- ternary .Release.Name (printf "%s-podmedic" .Release.Name) (contains "podmedic" .Release.Name) | trunc 45 | trimSuffix "-" -}}
{{- end }}

{{/* For objects outside the release's namespace, which two releases of one name must not share. */}}
{{- define "podmedic.globalName" -}}
{{ include "podmedic.name" . }}.{{ .Release.Namespace }}
{{- end }}

{{- define "podmedic.commonSelector" -}}
app.kubernetes.io/name: podmedic
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "podmedic.botSelector" -}}
{{ include "podmedic.commonSelector" . }}
app.kubernetes.io/component: bot
{{- end }}

{{- define "podmedic.redisSelector" -}}
{{ include "podmedic.commonSelector" . }}
app.kubernetes.io/component: redis
{{- end }}

{{- define "podmedic.labels" -}}
{{ include "podmedic.commonSelector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The metadata of an object that is named after the release. */}}
{{- define "podmedic.metadata" -}}
name: {{ include "podmedic.name" . }}
namespace: {{ .Release.Namespace }}
labels: {{- include "podmedic.labels" . | nindent 2 }}
{{- end }}

{{- define "podmedic.redisMetadata" -}}
name: {{ include "podmedic.name" . }}-redis
namespace: {{ .Release.Namespace }}
labels: {{- include "podmedic.labels" . | nindent 2 }}
{{- end }}
