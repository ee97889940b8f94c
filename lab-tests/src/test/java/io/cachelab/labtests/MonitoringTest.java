package io.cachelab.labtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.cachelab.loadgen.cli.Json;
import io.cachelab.loadgen.lab.Http;
import io.cachelab.loadgen.lab.Lab;
import io.cachelab.loadgen.lab.Replica;
import io.cachelab.loadgen.lab.StatsTotals;
import io.cachelab.loadgen.load.Load;
import io.cachelab.loadgen.load.LoadPlan;
import io.cachelab.loadgen.load.LoadResult;
import java.awt.Rectangle;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Grafana is not run. Its files are checked, and its queries are put to a real Prometheus that scrapes the lab. */
class MonitoringTest {
    private static final Path FILES = TestLab.ROOT.resolve("tools/monitoring");
    private static final List<String> DASHBOARDS = List.of("working", "herd", "eviction");

    private static TestLab lab;
    private static Lab parts;

    @BeforeAll
    static void start() {
        lab = TestLab.shared();
        lab.run("up", "--monitoring").succeeded();
        parts = lab.parts();
        await().until(() -> value("count(up == 1)") == 5);
    }

    @Test
    void dashboardsFitTheirDataSourceAndTheGrid() throws IOException {
        JsonNode source =
                parse("grafana/provisioning/datasources/prometheus.yml").at("/datasources/0");
        assertThat(source.at("/jsonData/timeInterval"))
                .isEqualTo(parse("prometheus/prometheus.yml").at("/global/scrape_interval"));
        for (String name : DASHBOARDS) {
            JsonNode dashboard = dashboard(name);
            assertThat(dashboard.fieldNames())
                    .toIterable()
                    .contains("title", "uid", "schemaVersion")
                    .doesNotContain("id");
            assertThat(dashboard.path("panels").valueStream().map(panel -> panel.path("id")))
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
            List<Rectangle> taken = new ArrayList<>();
            for (JsonNode panel : dashboard.path("panels")) {
                JsonNode at = panel.path("gridPos");
                var place = new Rectangle(
                        at.path("x").asInt(),
                        at.path("y").asInt(),
                        at.path("w").asInt(),
                        at.path("h").asInt());
                assertThat(new Rectangle(0, 0, 24, 1000).contains(place)).isTrue();
                assertThat(taken).noneMatch(place::intersects);
                taken.add(place);
                assertThat(panel.at("/datasource/uid")).isEqualTo(source.path("uid"));
                assertThat(panel.path("description").asText()).endsWith(".");
            }
        }
    }

    @Test
    void everyPanelHasDataUnderLoad() throws IOException {
        Set<String> empty = new HashSet<>();
        for (String name : DASHBOARDS) {
            dashboard(name).findValuesAsText("expr").forEach(empty::add);
        }
        assertThat(value("sum(no_such_metric)")).isNaN();

        lab.underLoad(
                "/cached?ttl=0.5",
                20,
                () -> await().untilAsserted(() -> {
                    TestLab.send("DELETE", lab.lb() + "/cached?key=k1", "");
                    empty.removeIf(query -> !Double.isNaN(value(query)));
                    assertThat(empty).isEmpty();
                }));
    }

    @Test
    void theHerdPanelTellsAHerdFromItsCure() throws IOException {
        String query = dashboard("herd").at("/panels/0/targets/0/expr").asText();
        Map<String, Double> rates = new HashMap<>();
        for (String flight : List.of("cluster", "none")) {
            parts.awaitIdle();
            Load.run(LoadPlan.of(
                    lab.lb() + "/cached?key=" + flight + "&ttl=1&flight=" + flight, 100, Duration.ofSeconds(6)));
            rates.put(flight, value(query));
        }

        assertThat(rates.get("cluster")).isPositive();
        assertThat(rates.get("none")).isGreaterThan(10 * rates.get("cluster"));
    }

    @Test
    void totalsAgreeWithStatsAndAResetTakesNothingBack() {
        Map<String, String> fields = Map.of(
                "totalRequests", "sum(lab_request_seconds_count)",
                "cacheHits", "sum(cachelab_reads_total{tier!='database'})",
                "singleFlightJoins", "sum(cachelab_reads_total{outcome='join'})",
                "dbQueries", "sum(lab_db_queries_total)");
        parts.awaitIdle();
        Map<String, Double> before = new HashMap<>();
        awaitScrape();
        fields.forEach((field, query) -> before.put(field, value(query)));
        parts.resetStats();

        Load.run(LoadPlan.of(lab.lb() + "/cached?ttl=0.2&flight=single", 32, Duration.ofSeconds(1)));
        StatsTotals total = parts.awaitIdle();

        await().untilAsserted(() -> fields.forEach((field, query) -> assertThat(value(query) - before.get(field))
                .as(field)
                .isPositive()
                .isEqualTo(total.get(field))));
    }

    @Test
    void keysAndUnknownPathsAddNoSeriesAndPromtoolAcceptsTheMetrics() {
        Replica replica = parts.replicas().get(0);
        Supplier<List<String>> series = () -> TestLab.send("GET", replica.url() + "/q/metrics", "")
                .body()
                .lines()
                .filter(line -> !line.startsWith("#") && !line.startsWith("jvm_"))
                .map(line -> line.substring(0, line.lastIndexOf(' ')))
                .toList();
        List<String> before = series.get();
        replica.setDatabase(Map.of("delayMs", 0, "maxConcurrency", 100));
        AtomicInteger sent = new AtomicInteger();
        LoadResult result = Load.run(LoadPlan.of(replica.url(), 32, Duration.ofMinutes(2))
                .withTargets(() -> sent.incrementAndGet() > 100_000
                        ? null
                        : (sent.get() % 10 == 0 ? "/unknown/" : "/cached?ttl=1&key=") + sent.get()));
        replica.setDatabase(Map.of("delayMs", 40, "maxConcurrency", 10));

        assertThat(result.statusCodes()).isEqualTo(Map.of(200, 90_000L, 404, 10_000L));
        assertThat(series.get()).containsExactlyInAnyOrderElementsOf(before);
        Shell.start(Map.of(), List.of("sh", "-c", "printf '%s' \"$0\" | promtool check metrics", plainMetrics(replica)))
                .finish()
                .succeeded();
    }

    private static String plainMetrics(Replica replica) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(replica.url() + "/q/metrics"))
                .header("Accept", "text/plain")
                .build();
        return HttpClient.newHttpClient()
                .sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .join()
                .body();
    }

    private static void awaitScrape() {
        double now = value("vector(time())");
        await().until(() -> value("min(timestamp(lab_db_queries_total))") > now);
    }

    /** The first series' value, or NaN if there is none. */
    private static double value(String query) {
        String encoded = URLEncoder.encode(query.replace("$__rate_interval", "4s"), UTF_8);
        return Http.get("http://127.0.0.1:" + lab.environment.get("PROMETHEUS_PORT") + "/api/v1/query?query=" + encoded)
                .at("/data/result/0/value/1")
                .asDouble(Double.NaN);
    }

    private static JsonNode dashboard(String name) throws IOException {
        return Json.MAPPER.readTree(
                FILES.resolve("grafana/dashboards/" + name + ".json").toFile());
    }

    private static JsonNode parse(String file) throws IOException {
        return new YAMLMapper().readTree(FILES.resolve(file).toFile());
    }
}
