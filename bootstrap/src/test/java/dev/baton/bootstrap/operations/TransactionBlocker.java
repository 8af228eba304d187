package dev.baton.bootstrap.operations;

import static org.awaitility.Awaitility.await;

import dev.baton.application.port.out.ReportRepository;
import dev.baton.application.port.out.WebhookOutbox;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.aop.MethodBeforeAdvice;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.support.GenericApplicationContext;

/**
 * Blocks a node's threads inside their transactions, and counts interrupts of the blocked threads.
 */
final class TransactionBlocker implements BeanPostProcessor {
  private final AtomicInteger blockedCount = new AtomicInteger();
  private final AtomicInteger interruptCount = new AtomicInteger();
  private volatile CountDownLatch releaseLatch = new CountDownLatch(0);

  void install(GenericApplicationContext context) {
    context.getBeanFactory().addBeanPostProcessor(this);
  }

  void block() {
    releaseLatch = new CountDownLatch(1);
  }

  void release() {
    releaseLatch.countDown();
  }

  void awaitBlockedThreads(int threadCount) {
    await().atMost(Duration.ofMinutes(1)).until(() -> blockedCount.get() == threadCount);
  }

  int getInterruptCount() {
    return interruptCount.get();
  }

  /**
   * Proxies the outbox, which every account update calls, and the report repository, which every
   * report calls.
   */
  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (!(bean instanceof WebhookOutbox || bean instanceof ReportRepository)) {
      return bean;
    }
    ProxyFactory proxyFactory = new ProxyFactory(bean);
    proxyFactory.addAdvice((MethodBeforeAdvice) (method, arguments, target) -> awaitRelease());
    return proxyFactory.getProxy();
  }

  private void awaitRelease() {
    blockedCount.incrementAndGet();
    try {
      releaseLatch.await();
    } catch (InterruptedException e) {
      interruptCount.incrementAndGet();
    } finally {
      blockedCount.decrementAndGet();
    }
  }
}
