package dev.eventwright.it;

import dev.eventwright.s3.S3Adapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A bucket on moto, whose objects a release keeps in {@code stored/NAME.zip}. */
final class StoredBucket implements AutoCloseable {
  private final S3Client s3 = Servers.s3();
  private final String name;
  private final Path zip;

  StoredBucket(Release release, String name) {
    this.name = name;
    zip = release.file("stored/" + name + ".zip");
    s3.createBucket(call -> call.bucket(name));
  }

  S3Adapter adapter() {
    return new S3Adapter(s3).withBucket(name);
  }

  void put(String key, byte[] object) {
    s3.putObject(call -> call.bucket(name).key(key), RequestBody.fromBytes(object));
  }

  void save() throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (S3Object object : s3.listObjectsV2(call -> call.bucket(name)).contents()) {
        out.putNextEntry(new ZipEntry(object.key()));
        out.write(s3.getObjectAsBytes(call -> call.bucket(name).key(object.key())).asByteArray());
      }
    }
  }

  void load() throws IOException {
    try (ZipFile objects = new ZipFile(zip.toFile())) {
      for (ZipEntry object : Collections.list(objects.entries())) {
        put(object.getName(), objects.getInputStream(object).readAllBytes());
      }
    }
  }

  @Override
  public void close() {
    s3.close();
  }
}
