apiVersion: 1
datasources:
  - name: Prometheus
    type: prometheus
    uid: cachelab-prometheus
    access: proxy
    url: ${PROMETHEUS_URL}
    isDefault: true
    jsonData:
      timeInterval: 1s
