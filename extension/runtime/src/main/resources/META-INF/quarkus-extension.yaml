name: cachelab
metadata:
  keywords: [cache, redis]
  categories: [data]
  config: [cachelab.]
