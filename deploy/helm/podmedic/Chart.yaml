apiVersion: v2
name: podmedic
description: A Slack bot that names the root cause of a failing Kubernetes pod and fixes it from the thread
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.27.0-0'
