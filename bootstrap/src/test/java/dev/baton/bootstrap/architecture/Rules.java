package dev.baton.bootstrap.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.lang.ArchRule;
import dev.baton.application.security.Caller;
import dev.baton.domain.account.Account;
import dev.baton.domain.account.AccountSnapshot;
import jakarta.persistence.Entity;
import java.util.Base64;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.server.WebHandler;

/**
 * The architecture rules. They take the root package as a parameter, so that they can also be
 * checked against violating fixtures.
 */
enum Rules {
  DOMAIN_IMPORTS_ONLY_THE_JDK(root ->
      classes()
          .that()
          .resideInAPackage(root + ".domain..")
          .should()
          .onlyDependOnClassesThat()
          .resideInAnyPackage(getAllowedPackages(root + ".domain.."))),

  APPLICATION_IMPORTS_ONLY_THE_DOMAIN(root ->
      classes()
          .that()
          .resideInAPackage(root + ".application..")
          .should()
          .onlyDependOnClassesThat()
          .resideInAnyPackage(getAllowedPackages(root + ".domain..", root + ".application.."))),

  WEB_DEPENDS_ON_NO_OTHER_ADAPTER(root ->
      noClasses()
          .that()
          .resideInAPackage(root + ".web..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(root + ".persistence..", root + ".bootstrap..")),

  PERSISTENCE_DEPENDS_ON_NO_OTHER_ADAPTER(root ->
      noClasses()
          .that()
          .resideInAPackage(root + ".persistence..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(root + ".web..", root + ".bootstrap..")),

  PERSISTENCE_CALLS_NO_USE_CASE(root ->
      noClasses()
          .that()
          .resideInAPackage(root + ".persistence..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("..application.service..", "..application.support..")),

  INBOUND_ADAPTERS_CALL_ONLY_USE_CASES(root ->
      noClasses()
          .that()
          .resideInAPackage(root + ".web..")
          .and()
          .resideOutsideOfPackages("..web.out..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("..application.port.out..", "..application.support..", "..web.out..")
          .orShould()
          .dependOnClassesThat()
          .belongToAnyOf(Account.class)),

  ONLY_PERSISTENCE_CONSTRUCTS_AN_ACCOUNT(root ->
      noClasses()
          .that()
          .resideOutsideOfPackage(root + ".persistence..")
          .should()
          .callConstructor(Account.class, AccountSnapshot.class)),

  OUTBOUND_PORTS_ARE_INTERFACES(root ->
      classes()
          .that()
          .resideInAPackage(root + ".application.port.out")
          .and()
          .areTopLevelClasses()
          .should()
          .beInterfaces()),

  USE_CASES_TAKE_A_CALLER_PARAMETER(root ->
      methods()
          .that()
          .arePublic()
          .and()
          .areDeclaredInClassesThat()
          .resideInAPackage(root + ".application.service..")
          .and()
          .areDeclaredInClassesThat()
          .areTopLevelClasses()
          // A heartbeat's token identifies the caller, and a receipt's status is public. Baton
          // itself calls the other use cases.
          .and()
          .haveFullNameNotMatching(
              ".*(ProcessHeartbeat|SaveSession|GetReceiptStatus|DeliverWebhooks|RegisterWebhookEndpoints|ManageSharedKeys"
                  + "|PruneHistory|SyncTasksFile|CheckTasks|RunReevaluationJobs).*")
          .should(be(describe("declared with a caller parameter", Rules::hasCallerParameter)))),

  EXCEPTIONS_ARE_FINAL_OR_SEALED(root ->
      classes()
          .that()
          .areAssignableTo(Throwable.class)
          .should(
              be(
                  describe(
                      "final or sealed",
                      type ->
                          type.reflect().isSealed()
                              || type.getModifiers().contains(JavaModifier.FINAL))))),

  CORE_USES_NO_THREADS_OR_FORMATTERS(root ->
      noClasses()
          .that()
          .resideInAnyPackage(root + ".domain..", root + ".application..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("java.util.concurrent..", "java.time.format", "java.util.regex")
          .orShould()
          .dependOnClassesThat()
          .belongToAnyOf(Thread.class, Base64.class)),

  NETTY_IS_LIMITED_TO_ITS_PACKAGES(root ->
      noClasses()
          .that()
          .resideOutsideOfPackages(root + ".web.in.netty", root + ".web.out.webhook")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("io.netty..", "reactor.netty..")),

  ROUTES_ARE_ROUTER_FUNCTIONS(root ->
      noClasses()
          .that()
          .resideInAPackage(root + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              "org.springframework.web.bind.annotation", "org.springframework.web.reactive.handler")
          .orShould()
          .dependOnClassesThat()
          .belongToAnyOf(Controller.class, WebHandler.class)),

  JJWT_IS_LIMITED_TO_THE_TOKEN_PACKAGE(root ->
      noClasses()
          .that()
          .resideOutsideOfPackage(root + ".web.out.token..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("io.jsonwebtoken..")),

  REACTOR_IS_LIMITED_TO_THE_WEB_ADAPTER(root ->
      noClasses()
          .that()
          .resideOutsideOfPackages(root + ".web..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("reactor..")),

  JPA_IS_LIMITED_TO_THE_PERSISTENCE_ADAPTER(root ->
      noClasses()
          .that()
          .resideOutsideOfPackage(root + ".persistence..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              "jakarta.persistence..", "org.hibernate..", "org.springframework.data..")),

  ENTITIES_ARE_NOT_PUBLIC(
      root -> classes().that().areAnnotatedWith(Entity.class).should().notBePublic()),

  CORE_USES_INJECTED_CLOCK_AND_RANDOMNESS(root ->
      noClasses()
          .that()
          .resideInAnyPackage(root + ".domain..", root + ".application..")
          .should()
          .accessTargetWhere(
              describe(
                  "it reads the system's clock or randomness", Rules::readsClockOrRandomness))),

  NO_CLASS_DEPENDS_ON_A_BUILT_IN_EVALUATOR(root ->
      noClasses()
          .that()
          .resideOutsideOfPackages(root + ".domain.builtin..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("..domain.builtin..")),

  PACKAGES_HAVE_NO_CYCLES(root -> slices().matching(root + ".(**)").should().beFreeOfCycles());

  private static final Pattern CLOCK_OR_RANDOM_ACCESS =
      Pattern.compile(
          "java\\.time\\.\\w+\\.(now|system\\w*|tick[MS]\\w+)\\(.*|java\\.lang\\.(System\\.(currentTimeMillis|nanoTime)|Math\\.random)\\(.*"
              + "|java\\..*Random\\w*\\.(<init>|current|getDefault|of)\\(.*|java\\.util\\.UUID\\.randomUUID.*");

  @SuppressWarnings("ImmutableEnumChecker") // Each is a lambda with no state.
  private final Function<String, ArchRule> rule;

  Rules(Function<String, ArchRule> rule) {
    this.rule = rule;
  }

  ArchRule createRule(String root) {
    return rule.apply(root);
  }

  /**
   * Returns the allowed JDK and annotation packages plus {@code projectPackages}. It excludes
   * java.sql and java.net, because storage and HTTP do not belong in the core.
   */
  private static String[] getAllowedPackages(String... projectPackages) {
    Stream<String> basePackages =
        Stream.of(
            "java.lang..",
            "java.util..",
            "java.time..",
            "java.math",
            "java.nio",
            "java.nio.charset",
            "java.security",
            "org.jspecify..");
    return Stream.concat(basePackages, Stream.of(projectPackages)).toArray(String[]::new);
  }

  /**
   * Returns true if the first parameter is a caller, or a command or query record whose first
   * component is a caller.
   */
  private static boolean hasCallerParameter(JavaMethod method) {
    return Stream.of(method.reflect().getParameterTypes())
        .limit(1)
        .map(type ->
            type.isRecord() && type.isMemberClass() && !Caller.class.isAssignableFrom(type)
                ? type.getRecordComponents()[0].getType()
                : type)
        .anyMatch(Caller.class::isAssignableFrom);
  }

  private static boolean readsClockOrRandomness(JavaAccess<?> access) {
    return CLOCK_OR_RANDOM_ACCESS.matcher(access.getTarget().getFullName()).matches();
  }
}
