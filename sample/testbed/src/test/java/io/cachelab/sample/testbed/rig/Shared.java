package io.cachelab.sample.testbed.rig;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives all test classes one {@link Database}, {@link Rates} and {@link Pair}. JUnit closes them after the last. */
public final class Shared implements ParameterResolver {
    private static Exception failedStart;

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == Database.class || type == Rates.class || type == Pair.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
        Database database = store.computeIfAbsent(Database.class);
        Rates rates = store.computeIfAbsent(Rates.class);
        Class<?> type = parameter.getParameter().getType();
        if (type == Pair.class) {
            if (failedStart != null) {
                throw new IllegalStateException("The service did not start for an earlier test", failedStart);
            }
            return store.computeIfAbsent(Pair.class, ignored -> start(database, rates));
        }
        return type == Database.class ? database : rates;
    }

    private static Pair start(Database database, Rates rates) {
        try {
            return new Pair(Build.testbed(), database, Map.of("RATES_URL", rates.url()));
        } catch (IOException | RuntimeException e) {
            failedStart = e;
            throw new IllegalStateException(e);
        }
    }
}
