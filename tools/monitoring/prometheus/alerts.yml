groups:
  - name: cachelab
    rules:
      - record: cachelab:hit_ratio:rate30s
        expr: sum(rate(cachelab_reads_total{tier!="database"}[30s])) / (sum(rate(cachelab_reads_total[30s])) > 1)

      - alert: HitRatioFalling
        expr: cachelab:hit_ratio:rate30s < max_over_time(cachelab:hit_ratio:rate30s[5m]) - 0.2
        for: 30s
        annotations:
          summary: The hit ratio is 20 points below its best of the last five minutes.

      # A queue beside a low hit ratio is a cold cache or too large a working set, which is another problem.
      - alert: Herd
        expr: max(max_over_time(lab_db_queue_seen_max[10s])) > 10 and cachelab:hit_ratio:rate30s > 0.9
        for: 15s
        annotations:
          summary: Nearly every read hits, yet queries pile up at the database.

      - alert: EvictionChurn
        expr: sum(rate(redis_evicted_keys_total[30s])) > 10 and cachelab:hit_ratio:rate30s < 0.9
        for: 30s
        annotations:
          summary: Redis keeps evicting keys while a tenth of the reads miss.

      - alert: BreakerOpen
        expr: cachelab_breaker_open == 1
        for: 10s
        annotations:
          summary: "{{ $labels.instance }} cannot use Redis, so its reads go to the database."
