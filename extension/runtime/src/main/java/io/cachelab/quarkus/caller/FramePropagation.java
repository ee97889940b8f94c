package io.cachelab.quarkus.caller;

import io.smallrye.context.FastThreadContextProvider;
import java.util.Map;
import org.eclipse.microprofile.context.spi.ThreadContextSnapshot;
import org.jspecify.annotations.Nullable;

/** Has context propagation carry the current {@link Frame} along, as it does the request and the transaction. */
public final class FramePropagation implements FastThreadContextProvider {
    @Override
    public String getThreadContextType() {
        return "cachelab";
    }

    @Override
    public ThreadLocal<?> threadLocal(Map<String, String> properties) {
        return Frame.CURRENT;
    }

    @Override
    public ThreadContextSnapshot currentContext(Map<String, String> properties) {
        return snapshotOf(Frame.CURRENT.get());
    }

    @Override
    public ThreadContextSnapshot clearedContext(Map<String, String> properties) {
        return snapshotOf(null);
    }

    private static ThreadContextSnapshot snapshotOf(@Nullable Frame frame) {
        return () -> {
            Frame before = Frame.CURRENT.get();
            Frame.CURRENT.set(frame);
            return () -> Frame.CURRENT.set(before);
        };
    }
}
