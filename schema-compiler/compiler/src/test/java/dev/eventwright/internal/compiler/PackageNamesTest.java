package dev.eventwright.internal.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.internal.model.diagnostic.UsageException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackageNamesTest {
  @ParameterizedTest
  @CsvSource({
    "com.example.events, com.example.events",
    "com.my-shop.events, com.my_shop.events",
    "com.3m.events, com._3m.events",
    "io.native.true, io.native_.true_",
    "com.-.events, com.__.events",
    "java.shop, java_.shop",
    "javashop.java, javashop.java",
    "de.bücher, de.bücher"
  })
  void makesAGroupIdLegal(String groupId, String packageName) {
    assertThat(PackageNames.legalize(groupId)).isEqualTo(packageName);
    PackageNames.check(packageName);
  }

  @ParameterizedTest
  @CsvSource({
    "com.my-shop, com.my_shop",
    "com..shop., com.shop",
    "com/shop, com_shop",
    "'', com.example.events",
    "., com.example.events"
  })
  void refusesAnIllegalNameAndSuggestsOne(String name, String suggestion) {
    assertThatThrownBy(() -> PackageNames.check(name))
        .isInstanceOf(UsageException.class)
        .hasMessage(
            "\"%s\" is not a usable Java package name. Use one such as %s.", name, suggestion);
  }
}
