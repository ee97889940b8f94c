package io.cachelab.loadgen.load;

import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.DiscreteUniformSampler;
import org.apache.commons.rng.sampling.distribution.RejectionInversionZipfSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.jspecify.annotations.Nullable;

/** What to ask for, request by request. It is called on the generator's event loop, so it must not block. */
@FunctionalInterface
public interface RequestTargets {
    /** From {@link #next}: nothing is ready, ask again soon. */
    String NOT_YET = "";

    /** The next path and query, percent-encoded; null ends the run. */
    @Nullable
    String next();

    /** Sets {@code key} to k0 .. k(count - 1): evenly if {@code zipf} is 0, else with k0 the most popular. */
    static RequestTargets keys(Endpoint endpoint, int count, double zipf, long seed) {
        var random = RandomSource.XO_SHI_RO_256_PP.create(seed);
        DiscreteSampler rank = zipf == 0
                ? DiscreteUniformSampler.of(random, 1, count)
                : RejectionInversionZipfSampler.of(random, count, zipf);
        String prefix = endpoint.targetBeforeKey() + "k";
        return () -> prefix + (rank.sample() - 1);
    }
}
