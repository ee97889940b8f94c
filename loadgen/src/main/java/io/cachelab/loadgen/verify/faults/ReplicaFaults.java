package io.cachelab.loadgen.verify.faults;

import static java.util.Objects.requireNonNull;

import io.cachelab.loadgen.cli.Pause;
import io.cachelab.loadgen.cli.RunFailed;
import io.cachelab.loadgen.lab.LabRedis;
import io.cachelab.loadgen.lab.Replica;
import io.cachelab.loadgen.verify.history.Product;
import io.cachelab.loadgen.verify.traffic.Shelf;
import io.cachelab.loadgen.verify.traffic.Traffic;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import redis.clients.jedis.params.ClientKillParams;

/** Faults in one replica, picked at random. */
final class ReplicaFaults {
    private static final Duration ANSWER_HELD = Duration.ofSeconds(10);

    private ReplicaFaults() {}

    static void freeze(Stage stage) {
        stage.freeze(stage.processes().pidOf(stage.any(stage.lab().replicas())), Stage.HOLD);
    }

    static void kill(Stage stage) {
        stage.crash(stage.processes().pidOf(stage.any(stage.lab().replicas())), "KILL", () -> {});
    }

    /** Each replica signs in to Redis as the user of its name, and a user that is off cannot sign in again. */
    static void isolate(Stage stage) {
        LabRedis redis = stage.lab().redis();
        String user = stage.any(stage.lab().replicas()).name();
        try {
            redis.onNodes(node -> node.aclSetUser(user, "off"));
            redis.onNodes(node -> node.clientKill(new ClientKillParams().user(user)));
            Stage.hold(Stage.HOLD);
        } finally {
            redis.onNodes(node -> node.aclSetUser(user, "on"));
        }
    }

    /** The database's delay holds a write between its commit and its invalidation, and there the replica dies. */
    static void killWriter(Stage stage) {
        Traffic traffic = stage.traffic();
        Replica writer = stage.any(stage.lab().replicas());
        Replica witness = stage.any(stage.lab().replicas().stream()
                .filter(other -> !other.equals(writer))
                .toList());
        long id = traffic.reserve();
        long pid = stage.processes().pidOf(writer);
        // Lets the product's last writes end, and its copies come back.
        Stage.hold(Duration.ofSeconds(1));

        writer.setDatabase(Map.of("delayMs", ANSWER_HELD.toMillis(), "maxConcurrency", 1000));
        Traffic.Sent sent = traffic.send(writer, id);
        Supplier<Product> stored = () -> requireNonNull(Shelf.stored(witness, id));
        if (!Pause.until(() -> stored.get().priceKobo() == sent.priceKobo(), ANSWER_HELD.dividedBy(2))) {
            throw new RunFailed("The fault 'kill-writer' did not see its write commit");
        }
        Product committed = stored.get();
        stage.crash(pid, "KILL", () -> {
            traffic.committedUnacknowledged(sent, committed);
            Stage.hold(Stage.HOLD);
        });
        traffic.release();
    }
}
