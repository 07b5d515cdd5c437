package dev.eventwright.spring;

import dev.eventwright.EventContract;
import dev.eventwright.spi.ContractPublisher;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Makes a bean of each generated publisher, unless the application has declared one. */
final class PublisherBeans implements ImportBeanDefinitionRegistrar {
  private final ListableBeanFactory beans;
  private final ResourceLoader resources;

  PublisherBeans(BeanFactory beans, ResourceLoader resources) {
    this.beans = (ListableBeanFactory) beans;
    this.resources = resources;
  }

  /** Returns the contracts of the context's publishers, by event type, and creates no bean. */
  static Map<String, List<EventContract<?>>> contractsIn(ListableBeanFactory beans) {
    Map<String, List<EventContract<?>>> contracts = new HashMap<>();
    for (String name : beans.getBeanNamesForType(ContractPublisher.class, true, false)) {
      EventContract<?> contract = contractOf(beans.getType(name));
      if (contract != null) {
        contracts.computeIfAbsent(contract.eventType(), type -> new ArrayList<>()).add(contract);
      }
    }
    return contracts;
  }

  /** Returns the {@code CONTRACT} of a publisher's event class, if it has one. */
  static @Nullable EventContract<?> contractOf(@Nullable Class<?> publisher) {
    Class<?> event =
        ResolvableType.forClass(publisher).as(ContractPublisher.class).resolveGeneric();
    Field constant = event == null ? null : ReflectionUtils.findField(event, "CONTRACT");
    Object value = constant == null ? null : ReflectionUtils.getField(constant, null);
    return value instanceof EventContract<?> contract ? contract : null;
  }

  @Override
  public void registerBeanDefinitions(
      AnnotationMetadata importer, BeanDefinitionRegistry registry) {
    var scanner = new ClassPathScanningCandidateComponentProvider(false);
    scanner.setResourceLoader(resources);
    scanner.setResourcePattern("**/*Publisher.class");
    scanner.addIncludeFilter(
        (candidate, others) ->
            ContractPublisher.class
                .getName()
                .equals(candidate.getClassMetadata().getSuperClassName()));
    for (String root : roots()) {
      for (BeanDefinition found : scanner.findCandidateComponents(root)) {
        String name = Objects.requireNonNull(found.getBeanClassName());
        Class<?> type = ClassUtils.resolveClassName(name, resources.getClassLoader());
        if (beans.getBeanNamesForType(type, true, false).length == 0) {
          RootBeanDefinition definition = new RootBeanDefinition(type);
          definition.setLazyInit(true);
          registry.registerBeanDefinition(name, definition);
        }
      }
    }
  }

  /**
   * Returns the packages to scan: {@code com.example} for an application in {@code
   * com.example.billing}. Generated code is seldom below the application's own package, since it
   * defaults to {@code <groupId>.events} or comes in another team's jar.
   */
  private Set<String> roots() {
    Set<String> roots = new TreeSet<>();
    if (AutoConfigurationPackages.has(beans)) {
      for (String name : AutoConfigurationPackages.get(beans)) {
        roots.add(Arrays.stream(name.split("\\.", -1)).limit(2).collect(Collectors.joining(".")));
      }
    }
    return roots;
  }
}
