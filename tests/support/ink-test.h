/* TEST ("what-holds") { … } defines a test, which runs in folders of its own. TEST_EACH_STYLE runs for each `style` of
 * the registry, and TEST_EACH_FILTER for each that draws passes. */
#pragma once

#include "styles/ink-registry.h"

typedef enum
{
  TEST_ONCE,
  TEST_FILTERS,
  TEST_STYLES
} TestScope;

typedef void (*TestBody) (const InkStyle *style);

void test_add (const char *name, TestBody body, TestScope scope);

/* clang-format off */
#define TEST_DEFINE(name, scope, body)                                                                    \
  static void body (const InkStyle *style);                                                               \
  __attribute__ ((constructor)) static void G_PASTE (add_, body) (void) { test_add (name, body, scope); } \
  static void body

#define TEST(name) TEST_DEFINE (name, TEST_ONCE, G_PASTE (test_at_, __LINE__)) (G_GNUC_UNUSED const InkStyle *unused)
#define TEST_EACH_FILTER(name) TEST_DEFINE (name, TEST_FILTERS, G_PASTE (test_at_, __LINE__)) (const InkStyle *style)
#define TEST_EACH_STYLE(name) TEST_DEFINE (name, TEST_STYLES, G_PASTE (test_at_, __LINE__)) (const InkStyle *style)
/* clang-format on */
