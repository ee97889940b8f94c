package io.cachelab.quarkus.caller;

import io.cachelab.quarkus.values.Packed;
import io.smallrye.mutiny.Uni;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What a transaction has loaded, and stores if it commits. Until then it alone may have it, while it is current. */
public record PendingStore(@Nullable Packed value, Uni<Void> store, BooleanSupplier isCurrent) {}
