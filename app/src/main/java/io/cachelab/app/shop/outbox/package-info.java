/** The safe cache's keys, and how a committed change reaches them whatever fails. */
@NullMarked
package io.cachelab.app.shop.outbox;

import org.jspecify.annotations.NullMarked;
