// Puts the file that tools/image wrote into the executable.

  .section .rodata.devir_image, "a"
  .balign 8
  .globl devir_image_begin, devir_image_end
  .hidden devir_image_begin, devir_image_end
devir_image_begin:
  .incbin IMAGE_FILE
devir_image_end:

  .section .note.GNU-stack, "", @progbits
