package dev.baton.application.port.out;

import java.util.List;

/**
 * Records which tasks files the nodes have started with, each identified by a digest of its
 * content.
 */
public interface TasksFileRepository {

  /**
   * One file.
   *
   * @param sequenceNumber higher for a file that was first seen later
   * @param heartbeatCount increases while any node runs with the file
   * @param inForce whether it was the last to be applied
   */
  record FileState(String digest, long sequenceNumber, long heartbeatCount, boolean inForce) {}

  /** Returns false if only one node can use the database, so that no other can be running. */
  boolean isSharedByNodes();

  List<FileState> findAll();

  /**
   * Saves the state of a file. The caller must hold the lock from {@link
   * TaskRepository#lockCatalog}.
   */
  void save(FileState file);
}
