package io.cachelab.loadgen.experiment.catalogue;

import io.cachelab.loadgen.cli.RunFailed;
import io.cachelab.loadgen.experiment.runner.Experiment;
import io.cachelab.loadgen.lab.Lab;
import io.cachelab.loadgen.verify.traffic.ScratchProducts;
import java.util.Optional;

/** An experiment that needs PostgreSQL. */
interface ShopExperiment extends Experiment {
    @Override
    default Optional<String> obstacle(Lab lab) {
        try {
            ScratchProducts.stored(lab.replicas().get(0), 1);
            return Optional.empty();
        } catch (RunFailed e) {
            return Optional.of("the shop does not answer ('tools/lab up' starts its database)");
        }
    }
}
