apiVersion: 1
providers:
  - name: cachelab
    type: file
    options:
      path: ${DASHBOARDS}
