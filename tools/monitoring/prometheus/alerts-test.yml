# For `promtool test rules`.
rule_files: [alerts.yml]
evaluation_interval: 5s

tests:
  - name: a healthy cache that evicts what nobody wants, and a breaker that blinks
    interval: 5s
    input_series:
      - {series: 'cachelab_reads_total{tier="redis"}', values: 0+9900x48}
      - {series: 'cachelab_reads_total{tier="database"}', values: 0+100x48}
      - {series: lab_db_queue_seen_max, values: 0+0x48}
      - {series: redis_evicted_keys_total, values: 0+500x48}
      - {series: 'cachelab_breaker_open{instance="app1"}', values: 0+0x47 1}
    alert_rule_test:
      - {eval_time: 4m, alertname: HitRatioFalling, exp_alerts: []}
      - {eval_time: 4m, alertname: Herd, exp_alerts: []}
      - {eval_time: 4m, alertname: EvictionChurn, exp_alerts: []}
      - {eval_time: 4m, alertname: BreakerOpen, exp_alerts: []}

  - name: a cache that was always cold, with a queue
    interval: 5s
    input_series:
      - {series: 'cachelab_reads_total{tier="redis"}', values: 0+100x48}
      - {series: 'cachelab_reads_total{tier="database"}', values: 0+9900x48}
      - {series: lab_db_queue_seen_max, values: 50+0x48}
      - {series: redis_evicted_keys_total, values: 0+0x48}
      - {series: 'cachelab_breaker_open{instance="app1"}', values: 0+0x48}
    alert_rule_test:
      - {eval_time: 4m, alertname: HitRatioFalling, exp_alerts: []}
      - {eval_time: 4m, alertname: Herd, exp_alerts: []}
      - {eval_time: 4m, alertname: EvictionChurn, exp_alerts: []}
      - {eval_time: 4m, alertname: BreakerOpen, exp_alerts: []}

  - name: hits that stop after two minutes
    interval: 5s
    input_series:
      - {series: 'cachelab_reads_total{tier="redis"}', values: 0+9900x24 237600+100x23}
      - {series: 'cachelab_reads_total{tier="database"}', values: 0+100x48}
      - {series: lab_db_queue_seen_max, values: 0+0x48}
      - {series: redis_evicted_keys_total, values: 0+0x48}
      - {series: 'cachelab_breaker_open{instance="app1"}', values: 0+0x48}
    alert_rule_test:
      - eval_time: 4m
        alertname: HitRatioFalling
        exp_alerts:
          - exp_annotations: {summary: "The hit ratio is 20 points below its best of the last five minutes."}
      - {eval_time: 4m, alertname: Herd, exp_alerts: []}
      - {eval_time: 4m, alertname: EvictionChurn, exp_alerts: []}
      - {eval_time: 4m, alertname: BreakerOpen, exp_alerts: []}

  - name: a herd
    interval: 5s
    input_series:
      - {series: 'cachelab_reads_total{tier="redis"}', values: 0+9900x48}
      - {series: 'cachelab_reads_total{tier="database"}', values: 0+100x48}
      - {series: lab_db_queue_seen_max, values: 30+0x48}
      - {series: redis_evicted_keys_total, values: 0+0x48}
      - {series: 'cachelab_breaker_open{instance="app1"}', values: 0+0x48}
    alert_rule_test:
      - {eval_time: 4m, alertname: HitRatioFalling, exp_alerts: []}
      - eval_time: 4m
        alertname: Herd
        exp_alerts:
          - exp_annotations: {summary: "Nearly every read hits, yet queries pile up at the database."}
      - {eval_time: 4m, alertname: EvictionChurn, exp_alerts: []}
      - {eval_time: 4m, alertname: BreakerOpen, exp_alerts: []}

  - name: churn
    interval: 5s
    input_series:
      - {series: 'cachelab_reads_total{tier="redis"}', values: 0+5000x48}
      - {series: 'cachelab_reads_total{tier="database"}', values: 0+5000x48}
      - {series: lab_db_queue_seen_max, values: 0+0x48}
      - {series: redis_evicted_keys_total, values: 0+5000x48}
      - {series: 'cachelab_breaker_open{instance="app1"}', values: 0+0x48}
    alert_rule_test:
      - {eval_time: 4m, alertname: HitRatioFalling, exp_alerts: []}
      - {eval_time: 4m, alertname: Herd, exp_alerts: []}
      - eval_time: 4m
        alertname: EvictionChurn
        exp_alerts:
          - exp_annotations: {summary: "Redis keeps evicting keys while a tenth of the reads miss."}
      - {eval_time: 4m, alertname: BreakerOpen, exp_alerts: []}

  - name: an open breaker
    interval: 5s
    input_series:
      - {series: 'cachelab_reads_total{tier="redis"}', values: 0+9900x48}
      - {series: 'cachelab_reads_total{tier="database"}', values: 0+100x48}
      - {series: lab_db_queue_seen_max, values: 0+0x48}
      - {series: redis_evicted_keys_total, values: 0+0x48}
      - {series: 'cachelab_breaker_open{instance="app1"}', values: 0+0x40 1+0x7}
    alert_rule_test:
      - {eval_time: 4m, alertname: HitRatioFalling, exp_alerts: []}
      - {eval_time: 4m, alertname: Herd, exp_alerts: []}
      - {eval_time: 4m, alertname: EvictionChurn, exp_alerts: []}
      - eval_time: 4m
        alertname: BreakerOpen
        exp_alerts:
          - exp_annotations: {summary: "app1 cannot use Redis, so its reads go to the database."}
            exp_labels: {instance: app1}
