{{- $config := deepCopy .Values.config }}
{{- range $file, $_ := .Values.rules }}
{{- $_ := set $config "rules" (append ($config.rules | default list) (printf "rules.%s" $file)) }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "podmedic.metadata" . | nindent 2 }}
data:
  config.yaml: {{ toYaml $config | toYaml | indent 2 | trim }}
  {{- range $file, $content := .Values.rules }}
  rules.{{ $file }}: {{ toJson $content }}
  {{- end }}
