package io.cachelab.quarkus.deployment;

import io.cachelab.quarkus.caller.Callers;
import io.cachelab.quarkus.caller.Ticker;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.arc.deployment.AnnotationsTransformerBuildItem;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildStep;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationTransformation;
import org.jboss.jandex.DotName;

/** Adds the beans that follow a caller. They go by name, because each can be loaded only beside what it follows. */
class CallerProcessor {
    private static final String PACKAGE = Callers.class.getPackageName();
    private static final String WATCHER = PACKAGE + ".hibernate.RequestSessionWatcher";
    private static final String WATCHED = WATCHER + "$Watched";

    @BuildStep
    AdditionalBeanBuildItem beans(Capabilities capabilities) {
        var beans = AdditionalBeanBuildItem.builder().addBeanClasses(Callers.class, Ticker.class);
        if (capabilities.isPresent(Capability.TRANSACTIONS)) {
            beans.addBeanClass(PACKAGE + ".jta.JtaTransactions");
        }
        if (capabilities.isPresent(Capability.AGROAL)) {
            beans.addBeanClass(PACKAGE + ".jdbc.PoolWatcher");
        }
        if (capabilities.isPresent(Capability.HIBERNATE_ORM)) {
            beans.addBeanClasses(
                    PACKAGE + ".hibernate.Sessions", PACKAGE + ".hibernate.RequestSessions", WATCHER, WATCHED);
        }
        return beans.build();
    }

    @BuildStep
    AnnotationsTransformerBuildItem watchRequestSessions() {
        return new AnnotationsTransformerBuildItem(AnnotationTransformation.forMethods()
                .whenMethod(
                        DotName.createSimple("io.quarkus.hibernate.orm.runtime.RequestScopedSessionHolder"),
                        "getOrCreateSession")
                .transform(method -> method.add(AnnotationInstance.builder(DotName.createSimple(WATCHED))
                        .buildWithTarget(method.declaration()))));
    }
}
