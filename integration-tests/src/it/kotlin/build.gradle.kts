plugins {
    kotlin("jvm") version "2.3.21"
    kotlin("kapt") version "2.3.21"
    id("dev.eventwright") version "0.2.0"
}

group = "com.example.shop"

repositories {
    mavenLocal()
    mavenCentral()
}

dependencies {
    implementation("dev.eventwright:eventwright-lambda")
    implementation("dev.eventwright:eventwright-sqs")
}
