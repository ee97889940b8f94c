# Builds from source, so the host needs no JDK. The targets are `app` and `loadgen`.
FROM maven:3.9.12-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    mvn --batch-mode --no-transfer-progress --projects app,loadgen --also-make -Dmaven.test.skip package

FROM eclipse-temurin:17.0.15_6-jre-jammy AS runtime
USER 10001:10001

FROM runtime AS app
COPY --from=build /source/app/jvm.options /app/
COPY --from=build /source/app/target/quarkus-app /app/
ENV QUARKUS_HTTP_HOST=0.0.0.0 MALLOC_ARENA_MAX=2
ENTRYPOINT ["java", "@/app/jvm.options", "-jar", "/app/quarkus-run.jar"]

FROM runtime AS loadgen
COPY --from=build /source/loadgen/target/cachelab.jar /loadgen/
COPY --from=build /source/loadgen/target/lib /loadgen/lib
ENTRYPOINT ["java", "-XX:+UseSerialGC", "-Dio.netty.leakDetection.level=disabled", "-jar", "/loadgen/cachelab.jar"]
