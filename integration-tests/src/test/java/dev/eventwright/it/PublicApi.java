package dev.eventwright.it;

import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE;
import static java.util.stream.Collectors.joining;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.filter.JavaDocLikeClassFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiField;
import japicmp.model.JApiHasAccessModifier;
import japicmp.model.JApiMethod;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javassist.bytecode.AccessFlag;
import javassist.bytecode.ClassFile;
import javassist.bytecode.MethodInfo;

/**
 * Keeps the signatures of a jar's public classes, and has japicmp compare a later jar with them.
 */
final class PublicApi {
  /** The modules' libraries that are not on the tests' class path. */
  private static final Pattern ABSENT =
      Pattern.compile(
          "(org\\.(springframework|reactivestreams)|io\\.(micrometer|opentelemetry)|jakarta\\.servlet"
              + "|reactor|tools\\.jackson)\\..*");

  private PublicApi() {}

  /** Writes a jar of the classes outside {@code internal}, with no code. None if there are none. */
  static void record(Path classes, Path jar) throws IOException {
    Map<String, ClassFile> types = new TreeMap<>();
    for (Path file : Checkout.filesIn(classes)) {
      if (file.toString().endsWith(".class")) {
        try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
          ClassFile type = new ClassFile(in);
          types.put(type.getName(), type);
        }
      }
    }
    Map<String, ClassFile> kept = new TreeMap<>();
    types.values().stream()
        .filter(type -> AccessFlag.isPublic(type.getAccessFlags()))
        .filter(type -> !type.getName().contains(".internal."))
        .forEach(type -> keepWithSupertypes(type.getName(), types, kept));
    if (kept.isEmpty()) {
      return;
    }
    Files.createDirectories(jar.getParent());
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (ClassFile type : kept.values()) {
        ZipEntry entry = new ZipEntry(type.getName().replace('.', '/') + ".class");
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        withoutCode(type).write(new DataOutputStream(zip));
      }
    }
  }

  private static void keepWithSupertypes(
      String name, Map<String, ClassFile> types, Map<String, ClassFile> kept) {
    ClassFile type = types.get(name);
    if (type != null) {
      kept.put(name, type);
      keepWithSupertypes(type.getSuperclass(), types, kept);
      for (String implemented : type.getInterfaces()) {
        keepWithSupertypes(implemented, types, kept);
      }
    }
  }

  private static ClassFile withoutCode(ClassFile type) {
    type.getFields().removeIf(field -> AccessFlag.isPrivate(field.getAccessFlags()));
    type.getMethods().removeIf(method -> AccessFlag.isPrivate(method.getAccessFlags()));
    type.getMethods().forEach(MethodInfo::removeCodeAttribute);
    type.removeAttribute("BootstrapMethods");
    type.compact();
    return type;
  }

  /** Returns a line for each type or member that is no longer binary and source compatible. */
  static List<String> breaks(Path released, Path current) {
    JarArchiveComparatorOptions comparison = new JarArchiveComparatorOptions();
    comparison.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
    comparison.setOldClassPath(classPathWith(released));
    comparison.setNewClassPath(classPathWith(current));
    comparison.getIgnoreMissingClasses().setIgnoreMissingClassRegularExpression(List.of(ABSENT));
    comparison.getFilters().getExcludes().add(new JavaDocLikeClassFilter("*.internal.*"));
    List<JApiClass> types =
        new JarArchiveComparator(comparison)
            .compare(
                new JApiCmpArchive(released.toFile(), "released"),
                new JApiCmpArchive(current.toFile(), "current"));
    return types.stream()
        .filter(PublicApi::wasVisible)
        .flatMap(type -> breaks(type).stream())
        .toList();
  }

  private static List<String> breaks(JApiClass type) {
    String name = type.getFullyQualifiedName();
    if (type.getChangeStatus() == JApiChangeStatus.REMOVED) {
      return List.of(name + " removed");
    }
    List<String> lines = new ArrayList<>();
    if (isBroken(type)
        || isBroken(type.getSuperclass())
        || type.getInterfaces().stream().anyMatch(PublicApi::isBroken)) {
      lines.add(name + " changed");
    }
    for (JApiField field : type.getFields()) {
      if (wasVisible(field) && isBroken(field)) {
        lines.add(name + "#" + field.getName() + wordFor(field.getChangeStatus()));
      }
    }
    for (JApiBehavior constructor : type.getConstructors()) {
      if (wasVisible(constructor) && isBroken(constructor)) {
        lines.add(describe(name + "#new", constructor));
      }
    }
    for (JApiMethod method : type.getMethods()) {
      if (wasVisible(method) && isBroken(method) && !isNewElementWithDefault(method)) {
        lines.add(describe(name + "#" + method.getName(), method));
      }
    }
    return lines;
  }

  /** Tells whether programs could use it or, if it is new, whether they can now. */
  private static boolean wasVisible(JApiHasAccessModifier part) {
    AccessModifier access =
        part.getAccessModifier()
            .getOldModifier()
            .or(part.getAccessModifier()::getNewModifier)
            .orElseThrow();
    return access == AccessModifier.PUBLIC || access == AccessModifier.PROTECTED;
  }

  /** Leaves out an inherited new method, which is reported on the interface that declares it. */
  private static boolean isBroken(JApiCompatibility part) {
    return part.getCompatibilityChanges().stream()
        .filter(change -> change.getType() != METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE)
        .anyMatch(change -> !change.isBinaryCompatible() || !change.isSourceCompatible());
  }

  private static String describe(String name, JApiBehavior member) {
    return member.getParameters().stream()
        .map(parameter -> parameter.getType().replaceAll(".*\\.", ""))
        .collect(joining(", ", name + "(", ")" + wordFor(member.getChangeStatus())));
  }

  private static String wordFor(JApiChangeStatus status) {
    return switch (status) {
      case NEW -> " added";
      case REMOVED -> " removed";
      case MODIFIED, UNCHANGED -> " changed";
    };
  }

  /** It breaks no use of its annotation, but japicmp counts it as an abstract method. */
  private static boolean isNewElementWithDefault(JApiMethod method) {
    return method.getChangeStatus() == JApiChangeStatus.NEW
        && method.getNewMethod().orElseThrow().getMethodInfo2().getAttribute("AnnotationDefault")
            != null;
  }

  private static List<String> classPathWith(Path jar) {
    List<String> entries = new ArrayList<>(List.of(jar.toString()));
    entries.addAll(List.of(Tools.CLASS_PATH.split(File.pathSeparator)));
    entries.removeIf(entry -> !new File(entry).exists());
    return entries;
  }
}
