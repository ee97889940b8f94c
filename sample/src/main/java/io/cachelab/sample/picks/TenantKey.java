package io.cachelab.sample.picks;

import io.quarkus.cache.CacheKeyGenerator;
import jakarta.enterprise.context.ApplicationScoped;
import java.lang.reflect.Method;

/** One entry for each shop, whatever the method's arguments. */
@ApplicationScoped
public class TenantKey implements CacheKeyGenerator {
    private final Tenant tenant;

    TenantKey(Tenant tenant) {
        this.tenant = tenant;
    }

    @Override
    public Object generate(Method method, Object... arguments) {
        return tenant.shop();
    }
}
