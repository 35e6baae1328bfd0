#include "bindings/fs/file_argument.h"

#include "bindings/fs/open_files.h"

namespace devir::fs {

Result<FileArgument> FileArgument::load(v8::Isolate* isolate, v8::Local<v8::Value> value,
                                        int usual_flags) {
  if (value->IsNumber())
    return FileArgument{.fd = DEVIR_TRY(from_js<FileNumber>(isolate, value)).fd};

  FileArgument file{.flags = usual_flags};
  if (value->IsArray()) {
    const v8::Local<v8::Context> context = isolate->GetCurrentContext();
    const auto pair = value.As<v8::Array>();
    file.flags = DEVIR_TRY(from_js<int>(isolate, DEVIR_TRY(attempt(pair->Get(context, 1)))));
    value = DEVIR_TRY(attempt(pair->Get(context, 0)));
  }
  if ((file.flags & O_ACCMODE) != O_WRONLY)
    file.path = DEVIR_TRY(from_js<ReadablePath>(isolate, value));
  if (file.changes_file()) file.path = DEVIR_TRY(from_js<WritablePath>(isolate, value));
  return file;
}

}  // namespace devir::fs
