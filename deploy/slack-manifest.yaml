# Slack > Create New App > From a manifest. docs/slack-setup.md says what each scope is for.
display_information:
  name: podmedic
  description: Names the root cause of a failing Kubernetes pod, and fixes it from the thread.
  background_color: '#12343b'
features:
  bot_user:
    display_name: podmedic
    always_online: true
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  shortcuts:
    - name: Diagnose with podmedic
      type: message
      callback_id: diagnose_message
      description: Find the root cause in this message
  slash_commands:
    - command: /podmedic
      description: Diagnose a pod or workload, privately
      usage_hint: deploy/checkout -n shop
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - chat:write
      - commands
      - files:read
      - groups:history
      - im:history
      - mpim:history
      - reactions:write
      - usergroups:read
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.im
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
