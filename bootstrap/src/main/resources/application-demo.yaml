# These secrets are public, which is why the demo listens on loopback only.
server.address: 127.0.0.1

baton:
  identity.secret: demo-identity-secret-not-for-production
  api-keys: demo-api-key-not-for-production-use
  data-dir: ./demo-data
  tasks-file: classpath:demo/tasks.yaml

logging.level:
  root: warn
  dev.baton: info
