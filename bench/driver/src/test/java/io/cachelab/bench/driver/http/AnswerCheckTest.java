package io.cachelab.bench.driver.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.cachelab.bench.service.Item;
import io.cachelab.loadgen.cli.Json;
import io.cachelab.loadgen.cli.RunFailed;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AnswerCheckTest {
    @Test
    void passesAServiceThatGivesEachKeyItsItem() {
        assertThatCode(() -> check(Item::of)).doesNotThrowAnyException();
    }

    @Test
    void catchesACacheThatIgnoresTheKey() {
        assertThatThrownBy(() -> check(key -> Item.of("k0")))
                .isInstanceOf(RunFailed.class)
                .hasMessageStartingWith("peer gave a wrong answer for k1: '{\"key\":\"k0\"");
    }

    @Test
    void catchesAnotherKeysItemThatComesOnlyOnAHit() {
        Set<String> loaded = new HashSet<>();

        assertThatThrownBy(() -> check(key -> Item.of(loaded.add(key) ? key : "k1")))
                .hasMessageStartingWith("peer gave a wrong answer for k0");
    }

    @Test
    void catchesAnItemOfTheWrongSize() {
        assertThatThrownBy(() -> check(key -> new Item(key, "x")))
                .hasMessageStartingWith("peer gave a wrong answer for k0");
    }

    private static void check(Function<String, Item> service) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            String key = exchange.getRequestURI().getQuery().substring("key=".length());
            byte[] body = Json.text(service.apply(key)).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try {
            new AnswerCheck("peer", "http://127.0.0.1:" + server.getAddress().getPort() + "/")
                    .requireEachKeysOwnItem("k0");
        } finally {
            server.stop(0);
        }
    }
}
