/** Use cases that list users, and read or erase a user's data. */
@NullMarked
package dev.baton.application.service.user;

import org.jspecify.annotations.NullMarked;
